import { heldSeats } from "../engine/draft.ts";
import type { Result } from "../engine/events.ts";
import type { Match } from "../engine/match.ts";
import { isSlow } from "../engine/terms.ts";
import type { MatchData, ServerEvent } from "../protocol/events.ts";
import type { Revision } from "../replay/steps.ts";
import { eventIdsOf, type Pending } from "../store/outbox.ts";
import type { Database } from "../store/tables.ts";
import type { Write } from "../store/write.ts";
import type { Runner } from "./runner.ts";

/** A reminder is due when this share of a turn's time is left. */
const REMINDER_SHARE = 0.2;

/** An event before it is stored. It is delivered at once, or at a `time` of the match. */
interface Notice {
  key: string;
  type: ServerEvent["type"];
  data: ServerEvent["data"];
  time?: number;
}

/** `at` is an event's wall time, and `due` the server time at which it is delivered. */
export interface When {
  at: number;
  due: number;
}

const REMINDER = "due_";
const idOf = (match: string, key: string) => `msg_${match}_${key}`;

/** An event as rows of the outbox, one for each listener. */
export function rowsOf(
  listeners: readonly string[],
  { key, type, data }: Notice,
  { at, due }: When,
): Pending[] {
  const event = JSON.stringify({ type, timestamp: new Date(at).toISOString(), data });
  const row = {
    id: idOf(data.match, key),
    match: data.match,
    event,
    due,
    attempts: 0,
    problem: null,
  };
  return listeners.map((listener) => ({ ...row, listener }));
}

/** The event of a match's end. */
export const endOf = (data: MatchData & { result: Result }): Notice => ({
  key: "ended",
  type: "match.ended",
  data,
});

/** The ids of a match's reminders that have yet to be sent. */
export const remindersOf = async (db: Database, match: string): Promise<string[]> =>
  (await eventIdsOf(db, match)).filter((id) => id.startsWith(idOf(match, REMINDER)));

const clockOf = (match: Match, seat: number) => match.position.holders[seat]?.turn?.since;

/** The reminder that a seat's open turn should have. A turn keeps its key while its clock runs on. */
function reminderOf(match: Match, seat: number) {
  const deadline = isSlow(match.terms) ? match.turn(seat)?.deadline : undefined;
  const turn = match.position.holders[seat]?.turn;
  if (!turn || typeof deadline !== "number") return undefined;
  const turnMs = match.terms.turnSeconds * 1000 * (turn.answerTime ?? 1);
  return {
    key: `${REMINDER}${seat}_${turn.since}`,
    time: Math.round(deadline - turnMs * REMINDER_SHARE),
  };
}

/** What a backend is told of the turn of one user's seat, and which reminder is no longer wanted. */
function turnNotices(runner: Runner, match: Match, seat: number, planned: boolean) {
  const { match: before, presence, id } = runner;
  const user = match.position.holders[seat]?.user;
  const [old, reminder] = [reminderOf(before, seat), reminderOf(match, seat)];
  const notices: Notice[] = [];
  const turn = match.turn(seat);
  const changed = old?.key !== reminder?.key || old?.time !== reminder?.time;
  if (user && turn && !match.isPlayedByBot(seat)) {
    const deadline = turn.deadline === null ? null : runner.wall(turn.deadline);
    const data = { match: id, game: match.game.spec.id, seat, user, deadline };
    const opened = clockOf(before, seat) !== clockOf(match, seat);
    if (opened && !planned && !presence.isListening(user)) {
      notices.push({ key: `${match.state.step}_opened_${seat}`, type: "turn.opened", data });
    }
    if (changed && reminder && reminder.time > match.time) {
      notices.push({ ...reminder, type: "turn.due", data });
    }
  }
  return { notices, dropped: changed && old ? [old.key] : [] };
}

/** What the events of a match's start and end say of it. */
export function matchDataOf(id: string, match: Match): MatchData {
  const { game, position, state } = match;
  const seats = heldSeats(match).map((seat) => ({
    seat,
    user: position.holders[seat]?.user ?? null,
    name: state.seats[seat]?.name ?? "",
  }));
  return { match: id, game: game.spec.id, seats };
}

function matchNotices({ id, match: before }: Runner, match: Match): Notice[] {
  const { state, result } = match;
  const started = before.state.round === 0 && state.round > 0;
  if (!started && !result) return [];
  const data = matchDataOf(id, match);
  const notices: Notice[] = started ? [{ key: "started", type: "match.started", data }] : [];
  if (result) notices.push(endOf({ ...data, result }));
  return notices;
}

/** The changes to the outbox that are stored with a step. `planned` says which seats move unasked. */
export function outboxOf(
  runner: Runner,
  { match, at }: Revision,
  planned: (seat: number) => boolean,
): Write["outbox"] {
  const { services, id } = runner;
  const listeners = services.outbox?.listeners;
  if (!listeners) return undefined;
  const turns = runner.match.state.seats.map(({ seat }) =>
    turnNotices(runner, match, seat, planned(seat)),
  );
  const notices = [...matchNotices(runner, match), ...turns.flatMap((each) => each.notices)];
  const add = notices.flatMap((notice) => {
    const { time } = notice;
    const due = runner.serverTime(time ?? runner.now());
    return rowsOf(listeners, notice, { at: time === undefined ? at : runner.wall(time), due });
  });
  const drop = turns.flatMap(({ dropped }) => dropped.map((key) => idOf(id, key)));
  return add.length + drop.length > 0 ? { add, drop } : undefined;
}
