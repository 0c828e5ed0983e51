import type { Plain } from "facedown";
import { WORDS } from "../../schema/wordshift/words.ts";
import type { Piece as SentPiece } from "../../schema/wordshift.ts";

/** An object on the board. It is replaced when it changes, so boards can share it. */
export type Piece = Readonly<Plain<SentPiece>>;

/** A grid and what stands on it. */
export interface Board {
  readonly width: number;
  readonly height: number;
  /** In order of id. */
  readonly pieces: readonly Piece[];
  /** No piece has ever had this id, or a higher one. */
  readonly nextId: number;
}

/** The most columns, and the most rows, that a board can have. */
export const LONGEST_SIDE = 30;

/** A number for each cell. The spare columns keep a step off one side from landing on the other. */
export const cellOf = ({ x, y }: { x: number; y: number }): number => y * ROW + x;

/** What to add to a cell's number to go one row down. */
export const ROW = LONGEST_SIDE + 2;

/** Groups pieces by the cell that they are in. */
export function byCell(pieces: readonly Piece[]): Map<number, Piece[]> {
  const cells = new Map<number, Piece[]>();
  for (const piece of pieces) {
    const others = cells.get(cellOf(piece));
    if (others) others.push(piece);
    else cells.set(cellOf(piece), [piece]);
  }
  return cells;
}

/** Equal for two boards of a level exactly when they look the same, whatever their ids. */
export function lookOf({ pieces }: Pick<Board, "pieces">): string {
  const codes = new Uint16Array(pieces.length);
  pieces.forEach((piece, at) => {
    codes[at] = (cellOf(piece) * WORDS.length + WORDS.indexOf(piece.kind)) * 2 + Number(piece.word);
  });
  return Reflect.apply(String.fromCharCode, null, codes.sort());
}
