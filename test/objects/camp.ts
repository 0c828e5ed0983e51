import { ArraySchema, refuse, Seat, spec, type } from "facedown";
import { defineObjectGame, objectCommand, objectWorld, Thing } from "facedown/kits/objects";
import { Lantern } from "./lantern.ts";

class Hook extends Thing {
  override fixed = true;
}

export const world = objectWorld({
  size: { x: 40, y: 10, z: 2 },
  maxSpeed: 20,
  kinds: { lantern: Lantern, hook: Hook },
});

class CampState extends world.State {
  @type([Seat]) seats = new ArraySchema();
}

export const camp = spec({
  id: "camp",
  state: CampState,
  seats: { min: 1, max: 4 },
  joining: "any-time",
  turnBased: false,
  phases: ["night"],
});

export const game = defineObjectGame(camp, world, {
  setup({ state }) {
    for (const x of [1, 2]) world.spawn(state, "hook", { x, y: 1 });
  },
  phases: { night: {} },
  stations: {
    hook: {
      range: 1.5,
      accepts: (thing) => thing.kind === "lantern" && thing.lit,
      received(_context, lantern) {
        if (lantern.kind === "lantern") lantern.oil = 3;
      },
    },
  },
  onSit({ state, seat }) {
    world.spawn(state, "lantern", { x: 5, y: 5 + seat });
  },
  commands: {
    light: objectCommand({}, (_context, lantern) => {
      if (lantern.kind !== "lantern") return refuse("bad-args", "That cannot be lit.");
      lantern.lit = true;
      lantern.oil -= 1;
    }),
    smash: objectCommand({}, ({ state }, thing) => {
      world.despawn(state, thing);
    }),
  },
});
