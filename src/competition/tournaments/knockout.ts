import type { Pairing } from "../../protocol/competition.ts";

/** Who is to meet on a board. With no `second`, `first` has a bye. */
export type Board = Pick<Pairing, "board" | "leg" | "first" | "second">;

type Decided = Board & Pick<Pairing, "outcome">;

/** A drawn match is played again, up to this many in all. Then the better seed goes through. */
const MAX_LEGS = 3;

/** How many rounds it takes to leave one of so many players. */
export const roundsFor = (players: number): number => Math.ceil(Math.log2(players));

/** Who goes through from a match, if it settles that anyone does. */
export function winnerOf({ first, second, outcome, leg }: Decided): number | null {
  if (outcome === "draw") return leg < MAX_LEGS ? null : Math.min(first, second as number);
  return outcome === "first" ? first : outcome === "second" ? second : null;
}

/** The seeds down a bracket, placed so that the best meet last: 1, 4, 2, 3 for two rounds. */
function bracket(rounds: number): number[] {
  return rounds === 0 ? [1] : bracket(rounds - 1).flatMap((seed) => [seed, 2 ** rounds + 1 - seed]);
}

/** The matches of a round that were drawn and have yet to be played again, with the seats changed. */
export function replaysOf(round: readonly Decided[]): Board[] {
  const isLatest = ({ board, leg }: Board) =>
    !round.some((it) => it.board === board && it.leg > leg);
  return round
    .filter((it) => it.outcome === "draw" && it.leg < MAX_LEGS && isLatest(it))
    .map(({ board, leg, first, second }) => {
      return { board, leg: leg + 1, first: second as number, second: first };
    });
}

/** The boards that follow the `last` round, or with none the first. Only `active` players get one. */
export function pairKnockout(
  rounds: number,
  last: readonly Decided[] | undefined,
  active: ReadonlySet<number>,
): Board[] {
  const slots = last
    ? last.map((decided) => [decided.board, winnerOf(decided)] as const)
    : bracket(rounds).map((seed, at) => [at + 1, seed] as const);
  const boards = new Map<number, number[]>();
  for (const [slot, player] of slots) {
    const board = Math.ceil(slot / 2);
    if (player !== null && active.has(player))
      boards.set(board, [...(boards.get(board) ?? []), player]);
  }
  return [...boards].map(([board, players]) => {
    const second = players.length > 1 ? Math.max(...players) : null;
    return { board, leg: 1, first: Math.min(...players), second };
  });
}
