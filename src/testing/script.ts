import type { Chance } from "../engine/chance.ts";
import { type Fields, same } from "../state/plain.ts";

/**
 * What chance gives next. Each list is used up in order, and after that the seed decides. An item
 * that is an object can be named by just enough of its fields, such as `{ name: "Shell" }`. A value
 * that chance could not have given throws.
 */
export interface Script {
  /**
   * For each shuffle, the items that come first. For rules that deal with `pop()`, write
   * `{ fromEnd: [...] }`, in the order that they are dealt. The rest stay in the seed's order.
   */
  shuffles?: readonly (readonly unknown[] | { fromEnd: readonly unknown[] })[];
  /** The results of `chance.die`. */
  dice?: readonly number[];
  /** The results of `chance.int`. */
  ints?: readonly number[];
  /** The results of `chance.pick`. */
  picks?: readonly unknown[];
}

const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function names(wanted: unknown, item: unknown): boolean {
  if (!isRecord(wanted) || !isRecord(item)) return same(wanted, item);
  return Object.keys(wanted).every((key) => same(wanted[key], item[key]));
}

function takeOut<T>(items: T[], wanted: unknown, call: string): T {
  const at = items.findIndex((item) => names(wanted, item));
  if (at >= 0) return items.splice(at, 1)[0] as T;
  const left = JSON.stringify(items).replace(/(?<=.{200}).+/, "…");
  throw new RangeError(
    `The script wants ${JSON.stringify(wanted)} from a ${call}, which has only ${left} to give`,
  );
}

function within(wanted: number | undefined, drawn: number, min: number, max: number): number {
  if (wanted === undefined) return drawn;
  if (Number.isInteger(wanted) && wanted >= min && wanted <= max) return wanted;
  throw new RangeError(`The script wants ${wanted}, where chance gives ${min} to ${max}`);
}

/** The part of the scripts that is still to come. */
export class Scripted {
  /** Replaced as it is used up, so an earlier value can be put back. */
  left: Required<Script> = { shuffles: [], dice: [], ints: [], picks: [] };

  add(script: Script): void {
    for (const [kind, more = []] of Object.entries(script)) {
      if (!Object.hasOwn(this.left, kind)) {
        throw new TypeError(`A script has shuffles, dice, ints and picks, but no "${kind}"`);
      }
      this.left = { ...this.left, [kind]: [...this.left[kind as keyof Script], ...more] };
    }
  }

  /** A match's `rig`. It still draws from the seed, as the engine locks undo by what is drawn. */
  readonly rig = (chance: Chance): Chance => ({
    int: (below) => within(this.next("ints"), chance.int(below), 0, below - 1),
    die: (sides = 6) => within(this.next("dice"), chance.die(sides), 1, sides),
    pick: (items) => {
      const drawn = chance.pick(items);
      const wanted = this.next("picks");
      return wanted === undefined ? drawn : takeOut([...items], wanted, "pick");
    },
    shuffle: (items) => {
      const rest = chance.shuffle(items);
      const wanted = this.next("shuffles") ?? [];
      if (typeof wanted !== "object") {
        throw new TypeError("Each of a script's shuffles is a list: write [[first, second]]");
      }
      const listed = "fromEnd" in wanted ? wanted.fromEnd : wanted;
      const taken = listed.map((item) => takeOut(rest, item, "shuffle"));
      return "fromEnd" in wanted ? [...rest, ...taken.reverse()] : [...taken, ...rest];
    },
  });

  private next<Kind extends keyof Script>(kind: Kind): Required<Script>[Kind][number] | undefined {
    const [first, ...rest] = this.left[kind];
    this.left = { ...this.left, [kind]: rest };
    return first;
  }
}
