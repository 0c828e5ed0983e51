import { type Direction, isNoun, type Noun } from "../../schema/wordshift/words.ts";
import { type Board, cellOf, type Piece } from "./board.ts";
import { parse, type Table, thingsWith } from "./grammar.ts";
import { move } from "./movement.ts";

/** Things stop splitting at this many pieces, as some rules would double them for ever. */
export const MOST_PIECES = 1000;

/** What one turn did. */
export interface Turn {
  board: Board;
  /** The rules in force on the new board. */
  table: Table;
  walked: number[];
  pushed: number[];
  changed: { id: number; from: Noun; to: Noun; splitFrom?: number }[];
  destroyed: (Piece & { by: "sink" | "hot" | "defeat" })[];
  /** The ids of the YOU pieces that are on WIN. The level is won if there are any. */
  winners: number[];
  lost: boolean;
}

/** The nouns that each noun turns into. One that is said to be itself turns into nothing. */
function changesIn(table: Table): Map<string, Noun[]> {
  const changes = new Map<string, Noun[]>();
  for (const { subject, property } of table.rules) {
    if (!isNoun(property) || table.has(subject, subject)) continue;
    changes.set(subject, [...new Set([...(changes.get(subject) ?? []), property])]);
  }
  return changes;
}

/** Changes each thing once, by what it was before any changed. */
function transform(board: Board, table: Table, changed: Turn["changed"]): Board {
  const changes = changesIn(table);
  if (changes.size === 0) return board;
  const split: Piece[] = [];
  const pieces = board.pieces.map((piece) => {
    const [to, ...others] = (!piece.word && changes.get(piece.kind)) || [];
    if (!to) return piece;
    const from = piece.kind as Noun;
    changed.push({ id: piece.id, from, to });
    for (const kind of others) {
      if (board.pieces.length + split.length >= MOST_PIECES) break;
      const id = board.nextId + split.length;
      split.push({ ...piece, id, kind });
      changed.push({ id, from, to: kind, splitFrom: piece.id });
    }
    return { ...piece, kind: to };
  });
  return { ...board, pieces: [...pieces, ...split], nextId: board.nextId + split.length };
}

/** Those of some pieces that are in a cell with one of the others, which may be themselves. */
function meeting(pieces: readonly Piece[], others: readonly Piece[]): Piece[] {
  if (others.length === 0) return [];
  const cells = new Set(others.map(cellOf));
  return pieces.filter((piece) => cells.has(cellOf(piece)));
}

/** SINK, then HOT, then DEFEAT. What one destroys takes no part in the next. */
function destroy(board: Board, table: Table, destroyed: Turn["destroyed"]): Board {
  let { pieces } = board;
  const remove = (by: "sink" | "hot" | "defeat", doomed: Piece[]) => {
    if (doomed.length === 0) return;
    destroyed.push(...doomed.map((piece) => ({ ...piece, by })));
    pieces = pieces.filter((piece) => !doomed.includes(piece));
  };
  const sinks = thingsWith(table, pieces, "sink");
  const sharing = sinks.filter((sink) =>
    pieces.some((piece) => piece !== sink && cellOf(piece) === cellOf(sink)),
  );
  remove("sink", meeting(pieces, sharing));
  remove("hot", meeting(thingsWith(table, pieces, "melt"), thingsWith(table, pieces, "hot")));
  remove("defeat", meeting(thingsWith(table, pieces, "you"), thingsWith(table, pieces, "defeat")));
  return pieces === board.pieces ? board : { ...board, pieces };
}

/** Plays one turn. A caller that has the rules in force on the board can save a parse. */
export function playTurn(start: Board, direction: Direction, before = parse(start.pieces)): Turn {
  const changed: Turn["changed"] = [];
  const destroyed: Turn["destroyed"] = [];

  // A step that touched nothing can have moved no word, so the same rules would be read again.
  const { pieces, walked, pushed } = move(start, before, direction);
  let table = pushed.length > 0 ? parse(pieces) : before;
  const transformed = transform({ ...start, pieces }, table, changed);
  if (changed.length > 0) table = parse(transformed.pieces);
  const board = destroy(transformed, table, destroyed);
  const yous = thingsWith(table, board.pieces, "you");
  const winners = meeting(yous, thingsWith(table, board.pieces, "win")).map(({ id }) => id);
  if (destroyed.length > 0) table = parse(board.pieces);
  return { board, table, walked, pushed, changed, destroyed, winners, lost: yous.length === 0 };
}
