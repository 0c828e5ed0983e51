import { ArraySchema, type } from "facedown";
import { Thing } from "facedown/kits/objects";
import type { Food, Next } from "./ingredient.ts";

/** A dish in the making. What is put on it travels with it. */
export class Plate extends Thing {
  @type(["string"]) contents = new ArraySchema<Food>();
  next: Next = "";
}
