import { OPERATION } from "@colyseus/schema";
import { cached } from "./cached.ts";
import { compile, literal } from "./compile.ts";
import { typeIdOf } from "./handshake.ts";
import { Patch } from "./patch.ts";
import type { Fields } from "./plain.ts";
import { type FieldType, type Shape, shapeFor } from "./shape.ts";

const { ADD, REPLACE, DELETE } = OPERATION;

/** An object or a collection that a client holds. Each slot has a value or another node. */
interface Node {
  ref: number;
  slots: unknown[];
  /** For a map, in place of `slots`: each key's index on the wire, and its slot. */
  entries: Map<string, { index: number; slot: unknown }> | undefined;
  /** For an item of a union: its class. */
  shape?: Shape;
}

const patch = new Patch();

/** Calls `field` for each field of a view that differs from its slot, as an object always does. */
const comparerOf = cached(({ fields }: Shape) => {
  const steps = fields.map(
    ({ name }, at) => `if ((value = view[${literal(name)}]) !== slots[${at}] || all)
      slots[${at}] = mirror.field(ref, ${at}, fields[${at}].type, slots[${at}], value);`,
  );
  return compile<
    (mirror: Mirror, ref: number, slots: unknown[], view: Fields, all: boolean) => void
  >({ fields }, `(mirror, ref, slots, view, all) => { let value; ${steps.join("\n")} }`);
});

/**
 * The server's copy of what one client's decoder holds. Given the next view, it writes the Schema
 * operations that update the client to that view.
 *
 * It only ever sees that client's views, so no byte that it writes can depend on a secret. Arrays
 * are compared by index, so a client cannot track a hidden card by its reference id.
 *
 * The bytes that it returns are overwritten by the next call on any mirror.
 */
export class Mirror {
  private readonly root: Node = { ref: 0, slots: [], entries: undefined };
  /** Ids and map indexes are never reused, so a client that missed patches cannot mix them up. */
  private lastId = 0;
  private fullState = false;

  constructor(private readonly shape: Shape) {}

  /** The changes since the last view. Empty if there are none. */
  changes(view: Fields): Uint8Array {
    return this.write(view, false);
  }

  /** All of a view, for a client that is new or has missed patches. */
  full(view: Fields): Uint8Array {
    return this.write(view, true);
  }

  /**
   * Patches only the values in `part`, without comparing the whole view. It changes only fields
   * that the client already holds, so it cannot reveal a hidden one.
   */
  amend(part: Fields): Uint8Array {
    patch.begin();
    this.amendObject(this.root, this.shape, part);
    return patch.written();
  }

  private amendObject({ ref, slots }: Node, shape: Shape, part: Fields): void {
    for (const [index, { name, type }] of shape.fields.entries()) {
      const [slot, value] = [slots[index], part[name]];
      if (slot === undefined || value === undefined || slot === value) continue;
      if (type.kind === "value") {
        patch.operation(ref, ADD | index);
        slots[index] = this.writeSlot(type, slot, value, true);
      } else {
        this.amendNode(slot as Node, type, value as Fields);
      }
    }
  }

  private amendNode(node: Node, type: FieldType, part: Fields): void {
    if (type.kind === "map" && type.of.kind !== "value") {
      for (const key in part) {
        const slot = node.entries?.get(key)?.slot;
        if (slot) this.amendNode(slot as Node, type.of, part[key] as Fields);
      }
      return;
    }
    const shape = type.kind === "object" ? type : node.shape;
    if (!shape) throw new TypeError("Only objects, and maps of them, can be amended");
    this.amendObject(node, shape, part);
  }

  private write(view: Fields, fullState: boolean): Uint8Array {
    this.fullState = fullState;
    patch.begin();
    this.object(this.root, this.shape, view);
    return patch.written();
  }

  /** Whether a slot must be set by an operation. If not, only its children can have changed. */
  private needsOperation(type: FieldType, slot: unknown, value: unknown): boolean {
    return this.fullState || slot === undefined || (type.kind === "value" && slot !== value);
  }

  /** Writes the operand if an operation was `started`, then recurses. Returns the new slot. */
  private writeSlot(type: FieldType, slot: unknown, value: unknown, started: boolean): unknown {
    if (type.kind === "value") {
      if (started) patch.value(type.primitive, value);
      return value;
    }
    const node = (slot as Node) ?? { ref: ++this.lastId, slots: [], entries: undefined };
    if (started) patch.value("number", node.ref);
    if (type.kind === "object") this.object(node, type, value as Fields);
    else if (type.kind === "array") this.array(node, type.of, value as unknown[]);
    else if (type.kind === "union") this.unionItem(node, shapeFor(type, value), value, started);
    else this.map(node, type.of, value as Fields);
    return node;
  }

  private unionItem(node: Node, shape: Shape, view: unknown, started: boolean): void {
    if (started) patch.typeId(typeIdOf(this.shape, shape));
    node.shape = shape;
    this.object(node, shape, view as Fields);
  }

  private object({ ref, slots }: Node, shape: Shape, view: Fields): void {
    comparerOf(shape)(this, ref, slots, view, this.fullState);
  }

  /** @internal Writes a field that may have changed. Returns its new slot. */
  field(ref: number, index: number, type: FieldType, slot: unknown, value: unknown): unknown {
    if (value === undefined) {
      // A reconnecting client keeps fields that a full state omits, so delete them explicitly.
      patch.operation(ref, DELETE | index);
      return undefined;
    }
    const started = this.needsOperation(type, slot, value);
    if (started) patch.operation(ref, ADD | index);
    return this.writeSlot(type, slot, value, started);
  }

  private array({ ref, slots }: Node, type: FieldType, items: unknown[]): void {
    for (let index = 0; index < items.length; index++) {
      if (items[index] === slots[index] && index < slots.length && !this.fullState) continue;
      const started = this.needsOperation(type, slots[index], items[index]);
      if (started) {
        patch.operation(ref, this.fullState || index >= slots.length ? ADD : REPLACE);
        patch.value("number", index);
      }
      slots[index] = this.writeSlot(type, slots[index], items[index], started);
    }
    while (slots.length > items.length) {
      slots.pop();
      this.remove(ref, slots.length);
    }
  }

  private map(node: Node, type: FieldType, items: Fields): void {
    node.entries ??= new Map();
    for (const [key, { index, slot }] of node.entries) {
      // A client cannot change an item's class, so such an item is removed and added again.
      const stays =
        Object.hasOwn(items, key) &&
        (type.kind !== "union" || (slot as Node).shape === shapeFor(type, items[key]));
      if (stays) continue;
      node.entries.delete(key);
      this.remove(node.ref, index);
    }
    for (const key in items) {
      const entry = node.entries.get(key) ?? { index: ++this.lastId, slot: undefined };
      const added = this.fullState || entry.slot === undefined;
      const started = this.needsOperation(type, entry.slot, items[key]);
      if (started) {
        patch.operation(node.ref, added ? ADD : REPLACE);
        patch.value("number", entry.index);
      }
      if (added) {
        patch.value("string", key);
        node.entries.set(key, entry);
      }
      entry.slot = this.writeSlot(type, entry.slot, items[key], started);
    }
  }

  private remove(ref: number, index: number): void {
    // After a full state the client itself drops the items that were not mentioned.
    if (this.fullState) return;
    patch.operation(ref, DELETE);
    patch.value("number", index);
  }
}
