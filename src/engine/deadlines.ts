import { heldSeats, holderAt, isPlayedByBot, playerAt, type Table } from "./draft.ts";
import type { Input } from "./input.ts";
import type { OpenTurn } from "./position.ts";
import { isSlow } from "./terms.ts";

/** An absent player of a staked match gets two more turns' time, within these bounds, in all. */
const LAST_WAIT_MS = { least: 10_000, most: 120_000 };
/** At a cash table with no clock: how long others wait before the clock is called, and one who is leaving. */
const PATIENCE_MS = { staying: 300_000, leaving: 15_000 };
const CALLED_CLOCK_MS = 30_000;

/** Whether a match's result costs its losers something: their stake, or their rating. */
export const isStaked = ({ game, terms }: Table): boolean =>
  terms.rated === true || (game.definition.stake?.(terms.rules) ?? 0) > 0;

/** A table with no clock still cannot let one seat lock up everyone's chips. */
function untimedDeadline(table: Table, seat: number, { since, warnedAt }: OpenTurn): number {
  const idle = table.terms.idleSeconds * 1000;
  if (warnedAt !== undefined) return Math.ceil(warnedAt + Math.min(idle, CALLED_CLOCK_MS));
  const others = heldSeats(table, ({ user }) => user !== null).filter((other) => other !== seat);
  const limits = others.map((other) => {
    const { afterRound, leavingSince = since } = holderAt(table, other);
    const leaving = Math.max(since, leavingSince) + PATIENCE_MS.leaving;
    return Math.min(since + PATIENCE_MS.staying, afterRound === "leave" ? leaving : Infinity);
  });
  return Math.ceil(Math.min(since + idle, ...limits));
}

/** When a seat's open turn times out, by the time that the rules get, or null if it never does. */
export function deadlineOf(table: Table, seat: number): number | null {
  const { turn, bank, afterRound, waited = 0 } = holderAt(table, seat);
  if (!turn || isPlayedByBot(table, seat)) return null;
  const { since, answerTime, warnedAt } = turn;
  // The turn of a user who is away or leaving times out at once.
  if (afterRound === "leave" || playerAt(table, seat).status === "away") return since;
  const turnMs = table.terms.turnSeconds * 1000;
  if (turnMs === 0) return table.game.definition.buyIn ? untimedDeadline(table, seat, turn) : null;
  if (answerTime !== undefined) return Math.round(since + turnMs * answerTime);
  if (warnedAt === undefined) return Math.round(since + turnMs + bank);
  const lastWait = Math.min(Math.max(2 * turnMs, LAST_WAIT_MS.least), LAST_WAIT_MS.most);
  return Math.round(warnedAt + Math.max(0, lastWait - waited));
}

/** Whether a seat's deadline is only when the clock is called on it. Players are not told of that. */
export function awaitsCall(table: Table, seat: number): boolean {
  const { turn, afterRound } = holderAt(table, seat);
  const staying = afterRound !== "leave" && playerAt(table, seat).status !== "away";
  return table.terms.turnSeconds === 0 && staying && turn?.warnedAt === undefined;
}

/** The input that ends a seat's turn without its answer, and with no forfeit. */
export function skipTurn(table: Table, seat: number): Extract<Input, { type: "timeout" }> {
  const optional = table.position.holders[seat]?.turn?.answerTime !== undefined;
  return optional ? { type: "timeout", seat, of: "answer" } : { type: "timeout", seat };
}

/** The input for a deadline that has passed. It is stored, so a log keeps the policy that it had. */
export function missedDeadline(table: Table, seat: number): Input {
  const input = skipTurn(table, seat);
  if (input.of) return input;
  if (awaitsCall(table, seat)) return { ...input, of: "patience" };
  if (isSlow(table.terms)) return { ...input, of: "slow turn" };
  return isStaked(table) ? { ...input, of: "staked turn" } : input;
}
