import { quote, type Refusal, type RefusalCode } from "./refusal.ts";

const WATCH_HINT = "You can still watch.";

const cause = <Params extends Record<string, string | number> = Record<never, never>>(
  code: RefusalCode,
  say: string | ((params: Params) => string),
) => ({ code, say: (params: Params) => (typeof say === "string" ? say : say(params)) });

/**
 * Every cause for which a player can be refused, with its code and its sentence in English. The
 * names in braces are those of its `params`. Some, such as `unreachable`, come from
 * `facedown/client` itself. A command of your own can pass `{ cause, params }` as the third
 * argument of `refuse`.
 */
export const CAUSES = {
  "account-taken": cause("bad-args", "That account belongs to another player already."),
  "already-seated": cause("bad-args", "You already have a seat in this match."),
  "bad-buy-in": cause<{ min: number; max: number }>(
    "bad-args",
    ({ min, max }) => `buyIn: must be a whole number from ${min} to ${max}.`,
  ),
  "bad-choice": cause<{ move: string; field: string; problem: string }>(
    "bad-args",
    ({ problem }) => problem,
  ),
  "bad-code": cause("bad-args", "That code is wrong, used up or too old."),
  "bad-option": cause<{ field: string; problem: string }>("bad-args", ({ problem }) => problem),
  "bad-token": cause("not-seated", "The token is not valid on this server. Sign in again."),
  banned: cause("not-seated", "You are banned from this server."),
  "cannot-speak": cause("not-your-turn", "You cannot speak there now."),
  "carried-too-far": cause("too-fast", "That is too far to have carried it in the time."),
  "closed-by-server": cause("unavailable", "The server closed the connection."),
  "connection-lost": cause("unavailable", "The connection was lost."),
  "empty-text": cause<{ field: string }>("bad-args", ({ field }) => `${field}: is empty.`),
  "entry-closed": cause("bad-args", "The tournament takes no more entries."),
  expired: cause("unavailable", "The reservation has expired."),
  "hands-full": cause("bad-args", "Put down what you are holding first."),
  "keeps-failing": cause<{ problem: string }>(
    "unavailable",
    ({ problem }) => `The request keeps failing: ${problem}`,
  ),
  left: cause("unavailable", "You left."),
  "match-full": cause("not-seated", `The match is full. ${WATCH_HINT}`),
  "match-held": cause(
    "unavailable",
    "This match is on hold until the server is put right. Its clocks are stopped, and nothing is lost.",
  ),
  "match-over": cause("game-over", `The game is over. ${WATCH_HINT}`),
  "match-void": cause<{ id: string }>(
    "game-over",
    ({ id }) => `Match ${id} is void, and everyone has their chips back.`,
  ),
  muted: cause("not-your-turn", "You have been muted."),
  "no-free-seat": cause("not-seated", "No such match has a free seat."),
  "no-game": cause<{ game: string }>("bad-args", ({ game }) => `There is no game ${quote(game)}.`),
  "no-guests": cause("not-seated", "This server takes no guests: sign in first."),
  "no-match": cause<{ id: string }>("bad-args", ({ id }) => `There is no match ${quote(id)}.`),
  "no-opponent": cause("not-seated", "No opponent was found. Ask again to keep looking."),
  "no-refill": cause("bad-args", "You still have chips, or have had more today already."),
  "no-replay": cause<{ problem: string }>("internal", ({ problem }) => problem),
  "no-tournament": cause<{ id: string }>(
    "bad-args",
    ({ id }) => `There is no tournament ${quote(id)}.`,
  ),
  "not-admitted": cause<{ problem: string }>("not-seated", ({ problem }) => problem),
  "not-enough-chips": cause<{ needed: number; balance: number }>(
    "bad-args",
    ({ needed, balance }) => `Not enough chips: that takes ${needed}, and you have ${balance}.`,
  ),
  "not-holding": cause("not-your-turn", "You are not holding that."),
  "not-over": cause("unknown-move", "The match is not over."),
  "not-rated": cause<{ game: string }>(
    "bad-args",
    ({ game }) =>
      `${quote(game)} has no rated play: that needs turns, and two or more fixed seats.`,
  ),
  "not-sent": cause("unavailable", "The message may not have been sent."),
  "not-started": cause("not-your-turn", "Play has not started."),
  "object-fixed": cause("bad-args", "That cannot be picked up."),
  "object-gone": cause("stale-turn", "That is no longer there."),
  "object-held": cause<{ seat: number; name: string }>(
    "not-your-turn",
    ({ name }) => `${name} is holding that.`,
  ),
  "past-limit": cause<{ limit: string; max: number; problem: string }>(
    "bad-args",
    ({ limit, max, problem }) => `${problem} (limit ${limit}: ${max}).`,
  ),
  paused: cause("not-your-turn", "The match is paused."),
  "position-changed": cause("stale-turn", "The table has changed since you chose that."),
  removed: cause("not-seated", "You have been removed from this match."),
  replaced: cause("not-seated", "Your seat was taken up by a newer connection."),
  "seat-empty": cause("bad-args", "No user holds that seat."),
  "seats-kept": cause("not-seated", `The free seats are kept for other players. ${WATCH_HINT}`),
  "shutting-down": cause("unavailable", "The server is shutting down. Try again."),
  "still-sending": cause("too-fast", "Your last request is still on its way."),
  "too-large": cause<{ problem: string }>("bad-args", ({ problem }) => problem),
  "try-again": cause("unavailable", "The server is unavailable. Try again."),
  unreachable: cause("unavailable", "The server cannot be reached."),
};

/** The name of a cause. */
export type Cause = keyof typeof CAUSES;

/** The values that come with a cause. */
export type ParamsOf<C extends Cause> = Parameters<(typeof CAUSES)[C]["say"]>[0];

/** A cause, and its values if it has any. */
export type Because = {
  [C in Cause]: keyof ParamsOf<C> extends never ? [cause: C] : [cause: C, params: ParamsOf<C>];
}[Cause];

/** The refusal for a cause. */
export function because(...[name, params]: Because): Refusal {
  const { code, say } = CAUSES[name];
  return { code, message: say(params as never), cause: name, ...(params && { params }) };
}
