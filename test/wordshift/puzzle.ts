import { testMatch } from "facedown/testing";
import { readBoard } from "../../rooms/wordshift/level-file.ts";
import { game, lay } from "../../rooms/wordshift/rules.ts";

/** A match on a drawn board. `sentences` stand in rows of their own, where play does not reach. */
export function puzzle(drawing, sentences = [], options = {}) {
  const rows = drawing.split(/[\n|]/).filter((row) => row.trim());
  const cellsOf = (row) => row.trim().split(/\s+/);
  const drawn = readBoard("drawing", rows.join("\n"));
  const standing = sentences.flatMap((sentence, at) =>
    cellsOf(sentence).map((word, x) => ({
      kind: word.toLowerCase(),
      word: true,
      x,
      y: 10 + 2 * at,
    })),
  );
  const pieces = [...drawn.pieces, ...standing].map((piece, id) => ({ ...piece, id }));
  const table = testMatch(game, options);
  table.arrange((state) => lay(state, { ...drawn, pieces, nextId: pieces.length }));
  return table;
}

/** Makes moves such as "right right undo", each by the seat whose turn it is. */
export function play(table, moves) {
  for (const move of moves.split(" ").filter(Boolean)) {
    if (["undo", "restart", "pass"].includes(move)) table.toMove.move(move);
    else table.toMove.move("step", { direction: move });
  }
  return table;
}

/** The board as a spectator sees it, with "|" between rows. */
export function draw(table) {
  const { width, height, pieces } = table.spectator.view;
  const cell = (x, y) =>
    Object.values(pieces)
      .filter((piece) => piece.x === x && piece.y === y)
      .map(({ kind, word }) => (word ? kind.toUpperCase() : kind))
      .sort()
      .join("+") || ".";
  const row = (y) => Array.from({ length: width }, (_, x) => cell(x, y)).join(" ");
  return Array.from({ length: height }, (_, y) => row(y)).join(" | ");
}

/** The rules in force, as a spectator sees them. */
export const rulesOf = (table) =>
  table.spectator.view.sentences.map(({ subject, property }) => `${subject} is ${property}`);
