import { ArraySchema, args, Schema, Seat, spec, type, z } from "facedown";
import { objectWorld, type ThingOf } from "facedown/kits/objects";
import { Crate } from "./kitchen/crate.ts";
import { description } from "./kitchen/description.ts";
import { Fixture } from "./kitchen/fixture.ts";
import { type Food, Ingredient } from "./kitchen/ingredient.ts";
import { Plate } from "./kitchen/plate.ts";

/** The kitchen, seen from above. One unit is about the width of a plate. */
export const world = objectWorld({
  size: { x: 8, y: 6, z: 1 },
  maxSpeed: 30,
  kinds: {
    ingredient: Ingredient,
    plate: Plate,
    crate: Crate,
    board: Fixture,
    stove: Fixture,
    mat: Fixture,
    hatch: Fixture,
    bin: Fixture,
  },
});

/** A dish that a customer is waiting for. Its times are the match's. */
export class Order extends Schema {
  @type("number") id = 0;
  @type("string") dish = "";
  @type(["string"]) foods = new ArraySchema<Food>();
  @type("number") since = 0;
  @type("number") until = 0;
}

/** A shift in the kitchen. All of it is public. */
export class KitchenState extends world.State {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type([Order]) orders = new ArraySchema<Order>();
  @type("number") score = 0;
  /** The scores that earn one, two and three stars. */
  @type(["number"]) goals = new ArraySchema<number>();
  @type("number") served = 0;
  @type("number") missed = 0;
  /** Dishes served since an order was last missed. */
  @type("number") streak = 0;
  /** The match's time at which the shift ends, or 0 until it has begun. */
  @type("number") closes = 0;
  nextOrderAt = 0;
  lastOrder = 0;
}

/** Cooks fill orders together, against a clock that starts when one of them picks something up. */
export const kitchen = spec({
  id: "kitchen",
  name: "Kitchen",
  description,
  state: KitchenState,
  seats: { min: 1, max: 4 },
  joining: "any-time",
  turnBased: false,
  phases: ["ready", "service"],
  events: {
    ordered: args<{ dish: string }>(),
    served: args<{ dish: string; points: number }>(),
    missed: args<{ dish: string }>(),
    burnt: args<{ id: string }>(),
  },
  rules: z.object({
    seconds: z.int().min(1).max(3600).default(180).describe("The length of the shift"),
  }),
});

/** The kitchen's spec. */
export type Kitchen = typeof kitchen;

/** An object in the kitchen, or one of a kind. */
export type KitchenThing<Kind = string> = Extract<ThingOf<Kitchen>, { kind: Kind }>;

/** How many stars a score has earned. */
export const starsOf = ({ score, goals }: { score: number; goals: number[] }): number =>
  goals.filter((goal) => score >= goal).length;
