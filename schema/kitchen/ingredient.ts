import { Thing } from "facedown/kits/objects";

/** What dishes are made of. */
export type Food = "bun" | "patty" | "tomato" | "lettuce";

/** The kind of station that something should go to next, or empty if it should wait. */
export type Next = "board" | "stove" | "plate" | "hatch" | "bin" | "";

/** One piece of food. */
export class Ingredient extends Thing {
  food: Food = "bun";
  stage: "raw" | "ready" | "burnt" = "raw";
  next: Next = "";
  /** A patty steams for a while after it has left the stove. */
  hot = false;
  /** The span of the match's time over which it is being chopped, cooked, burnt or cooled. */
  since = 0;
  until = 0;
}
