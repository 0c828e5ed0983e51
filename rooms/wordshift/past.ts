import type { StateOf } from "facedown";
import type { Word } from "../../schema/wordshift/words.ts";
import type { Wordshift } from "../../schema/wordshift.ts";
import type { Piece } from "./board.ts";

type State = Pick<StateOf<Wordshift>, "pieces" | "lost" | "past">;

/** A piece as it was before a move. An id alone is a piece that the move made. */
type Was = [id: number, kind: Word, word: 0 | 1, x: number, y: number] | [id: number];

/**
 * Puts new pieces on the board, and remembers only those that differ, so that `takeBack` can return.
 * Each move is one string, which the engine shares between steps instead of copying it.
 */
export function advance(state: State, pieces: readonly Piece[], lost: boolean): void {
  const before = state.pieces;
  const after = Object.fromEntries(pieces.map((piece) => [piece.id, { ...piece }]));
  const was = pieces.filter(({ id }) => !before[id]).map(({ id }): Was => [id]);
  for (const { id, kind, word, x, y } of Object.values(before)) {
    const now = after[id];
    if (now?.kind !== kind || now.x !== x || now.y !== y) was.push([id, kind, word ? 1 : 0, x, y]);
  }
  if (was.length === 0 && lost === state.lost) return;
  state.past.push(JSON.stringify([Number(state.lost), ...was]));
  state.pieces = after;
  state.lost = lost;
}

/** Returns to the board before the last `advance` that changed it. */
export function takeBack(state: State): void {
  const last = state.past.pop();
  if (last === undefined) throw new Error("There is no move to take back");
  const [lost, ...changes]: [number, ...Was[]] = JSON.parse(last);
  state.lost = lost === 1;
  for (const was of changes) {
    if (was.length === 1) {
      delete state.pieces[was[0]];
    } else {
      const [id, kind, word, x, y] = was;
      state.pieces[id] = { id, kind, word: word === 1, x, y };
    }
  }
}
