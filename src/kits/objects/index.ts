// Objects that players pick up and carry: their kinds and their rules. It is safe in a browser.
export { command, type ObjectSpec, objectCommand, type ThingOf } from "./commands.ts";
export { defineObjectGame, type ObjectBot, type ObjectGame } from "./game.ts";
export {
  distance,
  lengthOf,
  type Quaternion,
  type Transform,
  transformOf,
  turned,
  type Vector,
  yawOf,
} from "./geometry.ts";
export type { Station, Stations } from "./holding.ts";
export { type AnyThing, heldBy, NOBODY, occupantOf, ofKind, Thing } from "./thing.ts";
export { objectWorld, type Space, type World } from "./world.ts";
