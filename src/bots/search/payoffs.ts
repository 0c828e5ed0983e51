import type { Game } from "../../engine/definition.ts";
import type { Match } from "../../engine/match.ts";

/** What a playout was worth to one seat. */
export interface Payoff {
  /** From 0 for a loss to 1 for a win. */
  win: number;
  /** Its score minus the mean of the others' scores, if the game has scores. */
  lead?: number;
}

function scoresOf(game: Game, { roundResult, result, state }: Match): number[] | undefined {
  if (roundResult && game.definition.buyIn) {
    return state.seats.map((player) => (player as unknown as { chips: number }).chips);
  }
  return roundResult?.scores ?? result?.scores;
}

/** What a playout was worth to each seat. One that was cut short counts as a draw. */
export function payoffsOf(game: Game, match: Match): Payoff[] {
  const { seats } = match.state;
  const scores = scoresOf(game, match);
  // If a round has scores, ignore its winners: winning a small pot is worth less than a large one.
  const winners = (match.result ?? (scores ? null : match.roundResult))?.winners;
  const total = scores?.reduce((sum, score) => sum + score, 0) ?? 0;
  const others = seats.length - 1;
  return seats.map(({ seat }) => {
    const drawn = !winners || (winners.length === 0 && others > 0);
    const share = winners?.includes(seat) ? 1 / winners.length : 0;
    const win = drawn ? 1 / Math.max(2, seats.length) : share;
    const score = scores?.[seat];
    if (score === undefined) return { win };
    return { win, lead: others > 0 ? score - (total - score) / others : score };
  });
}

/** The running mean and spread of a seat's leads, used to weigh any game's scores against wins. */
export class LeadScale {
  mean = 0;
  private count = 0;
  private squares = 0;

  add(lead: number): void {
    const off = lead - this.mean;
    this.mean += off / ++this.count;
    this.squares += off * (lead - this.mean);
  }

  /** Two standard deviations, which for an even game of wins and losses is 1. */
  get unit(): number {
    return 2 * Math.sqrt(this.squares / this.count) || 1;
  }
}
