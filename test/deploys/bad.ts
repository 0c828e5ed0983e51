import { Race, race } from "./race.ts";

/** The second move plays differently, and the version is the same. */
export const game = race(Race, (state) => {
  if (state.count === 2) state.count++;
});
