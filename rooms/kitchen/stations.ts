import type { Context, StateOf } from "facedown";
import { occupantOf, ofKind, type Station, type Stations } from "facedown/kits/objects";
import { type Kitchen, type KitchenThing, world } from "../../schema/kitchen.ts";
import { FIRST_STOP, restock, startWork, stopWork } from "./food.ts";
import { markPlates, orderFor, serve } from "./orders.ts";

const RANGE = 0.85;

/** Lays a clean plate on the first free mat. There are as many mats as plates. */
export function layPlate(state: StateOf<Kitchen>): void {
  const mat = ofKind(state, "mat").find(({ id }) => !occupantOf(state, id));
  if (mat) world.spawn(state, "plate", mat.transform.position, { station: mat.id });
}

function clearAway({ state }: Context<Kitchen>, thing: KitchenThing): void {
  world.despawn(state, thing);
  if (thing.kind === "plate") layPlate(state);
  markPlates(state);
}

const worktop = (kind: "board" | "stove"): Station<Kitchen> => ({
  range: RANGE,
  accepts: (thing) =>
    thing.kind === "ingredient" && FIRST_STOP[thing.food] === kind && thing.stage !== "burnt",
  received({ now }, thing) {
    if (thing.kind === "ingredient") startWork(thing, now);
  },
  emptied({ now }, thing) {
    if (thing.kind === "ingredient") stopWork(thing, now);
  },
});

/** What each station takes, and what it does with it. */
export const stations: Stations<Kitchen> = {
  crate: {
    range: 0,
    accepts: () => false,
    emptied: ({ state }, _, crate) => restock(state, crate),
  },
  board: worktop("board"),
  stove: worktop("stove"),
  mat: { range: RANGE, accepts: ({ kind }) => kind === "plate" },
  plate: {
    range: RANGE,
    accepts: (thing, { contents }) =>
      thing.kind === "ingredient" && thing.stage === "ready" && !contents.includes(thing.food),
    received(context, thing, plate) {
      if (thing.kind === "ingredient") plate.contents.push(thing.food);
      clearAway(context, thing);
    },
  },
  hatch: {
    range: 1.3,
    accepts: (thing, _, { state }) =>
      thing.kind === "plate" && orderFor(state, thing.contents) !== undefined,
    received(context, thing) {
      if (thing.kind === "plate") serve(context, thing.contents);
      clearAway(context, thing);
    },
  },
  bin: { range: RANGE, accepts: () => true, received: clearAway },
};
