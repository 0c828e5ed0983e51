import { Race, race } from "./race.ts";

export const game = race(Race, (state, amount) => {
  state.news = `${amount} added`;
});
