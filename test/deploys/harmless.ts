import { type } from "facedown";
import { Race as Before, race } from "./race.ts";

class Race extends Before {
  @type("int8") last = -1;
}

/** It has a new field, and other words. */
export const game = race(Race, (state, amount) => {
  state.last = amount;
  state.news = `The count went up by ${amount}.`;
});
