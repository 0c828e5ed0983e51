// The tsconfig.json beside this file compiles it as a new TypeScript project would by default.
import { ArraySchema, filter, GameState, MapSchema, owner, Seat, type } from "facedown";

export class Player extends Seat {
  @filter(owner) @type(["uint8"]) hand = new ArraySchema<number>(1, 2);
}

export class Defined extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("uint8") pot = 3;
  @type("string") unset: string;
  @type({ map: "uint8" }) marks = new MapSchema<number>({ a: 1 });
  deck = [4, 5];
}
