import type { Chance } from "facedown";
import { heldBy, NOBODY, type ObjectBot, ofKind, transformOf } from "facedown/kits/objects";
import { type Sandbox, world } from "../../schema/sandbox.ts";

const upTo = (most: number, chance: Chance) => chance.int(most * 10 + 1) / 10;

/** A restless player, who sooner or later does everything that the table allows. */
export const bot: ObjectBot<Sandbox> = ({ view, seat }, chance) => {
  const held = heldBy(view, seat);
  if (held) {
    const { x, y } = world.size;
    const anywhere = transformOf({ x: upTo(x, chance), y: upTo(y, chance) });
    const station = chance.pick([held, ...ofKind(view, "pile", "tray")]);
    const transform = chance.int(2) ? station.transform : anywhere;
    const velocity = { x: upTo(8, chance) - 4, y: upTo(8, chance) - 4, z: 0 };
    return {
      name: "release",
      data: { id: held.id, transform, ...(chance.int(3) ? {} : { velocity }) },
    };
  }
  const hand = view.seats[seat]?.hand ?? [];
  if (hand.length > chance.int(6)) {
    return { name: "play", data: { card: chance.pick(hand).id, faceUp: chance.int(2) === 0 } };
  }
  const loose = ofKind(view, chance.int(4) ? "pile" : chance.pick(["die", "chip"] as const));
  const free = loose.filter(({ holder }) => holder === NOBODY);
  if (free.length === 0) return null;
  if (ofKind(view, "pile").length > 12) return { name: "gather", data: {} };
  const { id, kind } = chance.pick(free);
  if (chance.int(2)) return { name: "grab", data: { id, how: chance.int(4) ? "top" : "all" } };
  const uses = { pile: ["flip", "shuffle", "draw", "deal", "turn"], die: ["roll"], chip: ["turn"] };
  return { name: chance.pick(uses[kind]), data: { id } };
};
