import { because } from "../engine/causes.ts";
import { awaitedUsers } from "../engine/host.ts";
import type { User } from "../engine/input.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import { readRequest } from "../engine/requests.ts";
import { RefusedError } from "../protocol/errors.ts";
import { answerersOf, deadlinesOf } from "../replay/summary.ts";
import type { JoinRequest } from "./joining.ts";
import type { Poll } from "./polls.ts";
import type { Runner } from "./runner.ts";

/** A user's request over HTTP, with the body that a socket would send. */
interface UserRequest {
  user: User;
  body?: unknown;
  /** The id of the line that it makes, if it is chat. */
  id?: string;
}

/** What a Room's own `onAuth` is given for a join that has no socket. */
export interface Admission {
  options: unknown;
  token: string | undefined;
  address: string | undefined;
  auth: object | undefined;
}

/** Notes that a seated user is present. A request from anyone else is refused, and takes no place. */
function visit(runner: Runner, user: User): void {
  if (runner.match.seatOf(user.id) !== null) runner.polls.visit(user);
}

const NOT_ADMITTED = because("not-admitted", {
  problem: "This game checks its spectators. Join the match with `watch` first.",
});

/** Whether someone would watch a room that has its own `onAuth`, without having passed it. */
const isUnadmitted = ({ admit, match, polls }: Runner, { id }: User) =>
  admit !== undefined && match.seatOf(id) === null && !polls.has(id);

function submit(runner: Runner, kind: "move" | "act", { user, body }: UserRequest) {
  visit(runner, user);
  return runner.submit((match) =>
    readRequest(match, user.id, kind, body, runner.recent.positionAt),
  );
}

/** Takes up a reservation for someone who has no socket. */
async function enter(runner: Runner, { id, admission }: { id: string; admission: Admission }) {
  const { presence } = runner;
  const release = presence.hold(id);
  try {
    const refusal = await runner.admit?.(id, admission);
    if (refusal) return refusal;
    const { attachment } = await presence.attach(id, () => {}, true);
    visit(runner, attachment.user);
    presence.detach(attachment);
    // Only now, so that a spectator does not count twice against the limit.
    if (runner.admit) runner.polls.visit(attachment.user);
    if (runner.match.position.botsOwed > 0) await runner.settled();
    return { seat: attachment.seat };
  } catch (error) {
    if (error instanceof RefusedError) return error.refusal;
    throw error;
  } finally {
    release();
  }
}

const done = (refusal: Refusal | undefined) => refusal ?? {};

const HANDLERS = {
  /** `deadlines` are those of the seats in `waiting`, in epoch milliseconds. */
  summary: (runner: Runner, _: object) => ({
    summary: runner.summary(),
    deadlines: deadlinesOf(runner.match).map((time) => (time === null ? null : runner.wall(time))),
    answerers: answerersOf(runner.match),
  }),
  reserve: async (runner: Runner, { id, request }: { id: string; request: JoinRequest }) => ({
    refused: await runner.presence.reserve(id, request),
  }),
  enter,
  move: (runner: Runner, request: UserRequest) => submit(runner, "move", request),
  act: (runner: Runner, request: UserRequest) => submit(runner, "act", request),
  async plan(runner: Runner, { user, body }: UserRequest) {
    visit(runner, user);
    return done(await runner.plans.set(user.id, body));
  },
  rematch: (runner: Runner, { user }: UserRequest) => runner.rematch.ask(user.id),
  async chat(runner: Runner, { user, body, id }: UserRequest) {
    const joined = isUnadmitted(runner, user) ? NOT_ADMITTED : runner.polls.visit(user);
    return isRefusal(joined) ? joined : done(await runner.chat.say(joined.attachment, body, id));
  },
  async readChat(runner: Runner, { user }: UserRequest) {
    if (isUnadmitted(runner, user)) return NOT_ADMITTED;
    await runner.chat.load();
    return { lines: runner.chat.history({ user, seat: runner.match.seatOf(user.id) }) };
  },
  poll: (runner: Runner, poll: Poll) =>
    isUnadmitted(runner, poll.user) ? NOT_ADMITTED : runner.polls.answer(poll),
  cancelPoll(runner: Runner, { user, id }: { user: string; id: string }) {
    runner.polls.cancel(user, id);
    return {};
  },
  /** Someone has sat down at this match's rematch, or has left it. */
  reviewRematch: (runner: Runner, _: object) => runner.rematch.review(true).then(() => ({})),
  /** Removes whoever holds a seat or is awaited in it, or a `user` from whichever seat they hold. */
  kick: (runner: Runner, who: { seat?: number; user?: string }) =>
    runner.submit((match) => {
      const seat = who.user === undefined ? who.seat : match.seatOf(who.user);
      if (typeof seat === "number" && awaitedUsers(match)[seat]) return { type: "kick", seat };
      const user = match.position.holders[seat ?? -1]?.user;
      if (typeof seat !== "number" || !user) return because("seat-empty");
      return match.seatOf(user) === null ? { step: match.state.step } : { type: "kick", seat };
    }),
  /** Its rows have been changed behind its back, so it must be loaded afresh. */
  reload: (runner: Runner, _: object) => runner.close("lost").then(() => ({})),
};

type Handlers = typeof HANDLERS;

/** What can be asked of a match from any process. Commands and answers are plain data. */
export type Command = {
  [Type in keyof Handlers]: { type: Type } & Parameters<Handlers[Type]>[1];
}[keyof Handlers];

/** What a command is answered with. */
export type Answer<C extends Command> = NonNullable<Awaited<ReturnType<Handlers[C["type"]]>>>;

/** Runs a command. Gives null if the runner has no match, or is closing: ask the next one. */
export async function runCommand<C extends Command>(runner: Runner, command: C) {
  const { state } = runner;
  if (state === "live" || state === "recovering") {
    return (await HANDLERS[command.type](runner, command as never)) as Answer<C> | null;
  }
  // Waiting for the release saves the caller from asking again too early.
  if (state === "closing") await runner.close("unused");
  return null;
}
