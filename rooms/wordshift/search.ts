import { DIRECTIONS, type Direction } from "../../schema/wordshift/words.ts";
import { type Board, lookOf } from "./board.ts";
import { parse, type Table } from "./grammar.ts";
import { playTurn } from "./turn.ts";

/** A board that a search reached, with a shortest way to it. */
export interface Reached {
  board: Board;
  table: Table;
  look: string;
  path: Direction[];
  won: boolean;
}

/**
 * Searches breadth first: yields the boards that are one step away, then two, and so on, less those
 * that are lost. It stops before a layer that would take it past `mostTurns` turns played.
 */
export function* layersFrom(board: Board, mostTurns: number): Generator<Reached[]> {
  const start = { board, table: parse(board.pieces), look: lookOf(board), path: [], won: false };
  const seen = new Set([start.look]);
  let layer: Reached[] = [start];
  for (let turns = 0; layer.length > 0; ) {
    turns += layer.length * DIRECTIONS.length;
    if (turns > mostTurns) return;
    const next: Reached[] = [];
    for (const from of layer) {
      for (const direction of DIRECTIONS) {
        const { board, table, winners, lost } = playTurn(from.board, direction, from.table);
        const won = winners.length > 0;
        if (lost || (!won && board.pieces === from.board.pieces)) continue;
        const look = lookOf(board);
        if (!won && seen.has(look)) continue;
        if (!won) seen.add(look);
        next.push({ board, table, look, path: [...from.path, direction], won });
      }
    }
    yield next;
    layer = next.filter(({ won }) => !won);
  }
}
