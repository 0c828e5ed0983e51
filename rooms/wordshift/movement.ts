import type { Direction } from "../../schema/wordshift/words.ts";
import { type Board, byCell, type Piece } from "./board.ts";
import { has, type Table, thingsWith } from "./grammar.ts";

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** The pieces after a move, and the ids of those that went by themselves or were pushed. */
export interface Movement {
  pieces: readonly Piece[];
  walked: number[];
  pushed: number[];
}

/** Moves every YOU one cell, the foremost first. Those that share a cell go together. */
export function move(board: Board, table: Table, direction: Direction): Movement {
  const [dx, dy] = STEPS[direction];
  const movement: Movement = { pieces: board.pieces, walked: [], pushed: [] };

  /** What a step from a cell would push, or null if its far end cannot move. */
  const chainFrom = (from: Piece): Piece[] | null => {
    const chain: Piece[] = [];
    for (let x = from.x + dx, y = from.y + dy; ; x += dx, y += dy) {
      if (x < 0 || y < 0 || x >= board.width || y >= board.height) return null;
      const before = chain.length;
      for (const piece of movement.pieces) {
        if (piece.x !== x || piece.y !== y) continue;
        if (has(table, piece, "push")) chain.push(piece);
        else if (has(table, piece, "stop")) return null;
      }
      if (chain.length === before) return chain;
    }
  };

  const lead = ({ x, y }: Piece) => x * dx + y * dy;
  const yous = thingsWith(table, board.pieces, "you").sort((one, other) => lead(other) - lead(one));
  for (const walkers of byCell(yous).values()) {
    const chain = chainFrom(walkers[0] as Piece);
    if (!chain) continue;
    const going = new Set([...walkers, ...chain]);
    movement.pieces = movement.pieces.map((piece) =>
      going.has(piece) ? { ...piece, x: piece.x + dx, y: piece.y + dy } : piece,
    );
    movement.walked.push(...walkers.map(({ id }) => id));
    movement.pushed.push(...chain.map(({ id }) => id));
  }
  return movement;
}
