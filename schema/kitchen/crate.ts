import { Fixture } from "./fixture.ts";
import type { Food } from "./ingredient.ts";

/** Always has one more of its food on top. */
export class Crate extends Fixture {
  food: Food = "bun";
}
