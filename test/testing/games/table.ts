import { ArraySchema, GameState, positions, type } from "facedown";

/** The numbers from 0 up to, but not including, a count. */
export const upTo = (count) => [...Array(count).keys()];

/** The result of a game that the highest scores win. */
export const highest = (scores) => ({
  winners: positions(scores, (score) => score === Math.max(...scores)),
  scores,
});

/** A state class with seats of a game's own class. */
export function tableOf(Player) {
  class Table extends GameState {
    @type([Player]) seats = new ArraySchema();
  }
  return Table;
}
