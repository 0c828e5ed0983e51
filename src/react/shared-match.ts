import { backOff } from "../client/back-off.ts";
import { type Client, type GameName, idOf, type JoinOptions } from "../client/client.ts";
import { JoinError, joinError } from "../client/errors.ts";
import type { Status } from "../client/link.ts";
import type { Session } from "../client/session.ts";
import { because } from "../engine/causes.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import type { Spec, ViewOf } from "../engine/spec.ts";
import { HELD } from "../protocol/errors.ts";
import { whileUsed } from "./while-used.ts";

/** Why something failed. Show its `message`, or translate it by `cause ?? code` and `params`. */
export type Problem = Refusal | JoinError;

type Shown = "seat" | "turn" | "chosen" | "actions" | "waiting" | "deadlines" | "pending" | "lines";

/** A match as `useMatch` gives it. Each change makes a new one. */
export interface MatchView<S extends Spec = Spec> extends Pick<Session<S>, Shown> {
  status: Status | "joining";
  /** What this client may see. It is missing until the join is done, and stays while it is away. */
  state: ViewOf<S> | undefined;
  /** For the rest, such as chat and rematches. */
  session: Session<S> | undefined;
  /** Whether the viewer has a turn, is connected, and has no request on its way. */
  canMove: boolean;
  /** Why the match cannot be reached, or else why the last request was refused. */
  problem: Problem | undefined;
  /** As the session's, but refused with `still-sending` while another request is on its way. */
  move: Session<S>["move"];
  act: Session<S>["act"];
  /** The server's time in epoch milliseconds, for `useCountdown`. */
  now(): number;
  /** Joins again after the match has closed, as when another tab took the seat. */
  rejoin(): void;
}

const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 5000;
/** The causes of a failed join that may pass, and their codes for a proxy or a socket that names none. */
const PASSING = [
  ...["unreachable", "try-again", "shutting-down", "match-held", "expired", "unavailable"],
  ...[503, 523, 524, HELD],
];

/** What a failed join threw, as a problem. */
export const problemOf = (error: unknown): JoinError =>
  error instanceof JoinError ? error : joinError(["unreachable"]);

/** One connection to a match, for all the components that show it. A second would take its seat. */
class SharedMatch<S extends Spec> {
  /** Each component's options. A join is made with all of them. */
  private readonly options = new Set<JoinOptions>();
  private session: Session<S> | undefined;
  private failure: JoinError | undefined;
  private refusal: Refusal | undefined;
  /** Calls off the tries to join, while they go on. */
  private attempt: AbortController | undefined;
  /** A try that has been sent cannot be called off, so a later attempt takes it over. */
  private opening: Promise<Session<S>> | undefined;
  private cached: MatchView<S> | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly hold = whileUsed(() => {
    if (!this.session) void this.join();
    return () => this.reset();
  });

  constructor(
    private readonly client: Client,
    private game: GameName<S>,
    private readonly id: string,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    const release = this.hold();
    return () => {
      this.listeners.delete(listener);
      release();
    };
  };

  readonly view = (): MatchView<S> => {
    this.cached ??= this.describe();
    return this.cached;
  };

  /** Adds a component's options, and returns how to remove them. */
  addOptions(options: JoinOptions): () => void {
    this.options.add(options);
    return () => void this.options.delete(options);
  }

  /** Whether it can serve a component that names the game so. One that has only an id takes the spec. */
  serves(game: GameName<S>): boolean {
    if (idOf(game) !== idOf(this.game)) return false;
    if (typeof game === "string") return true;
    if (typeof this.game === "string") {
      this.game = game;
      this.session?.readAs(game);
      this.cached = undefined;
    }
    // A hot reload of the game's schema makes a new spec, which needs a new session.
    return this.game === game;
  }

  /** Takes over a session that is open already. It is closed if no component comes to show it. */
  adopt(session: Session<S>): void {
    this.reset();
    this.follow(session);
    this.hold()();
  }

  private readonly changed = (): void => {
    this.cached = undefined;
    for (const listener of this.listeners) listener();
  };

  private readonly requests = {
    move: (name, ...args) => this.send((session) => session.move(name, ...args)),
    act: (name, ...args) => this.send((session) => session.act(name, ...args)),
    now: () => this.session?.now() ?? Date.now(),
    rejoin: () => {
      if (this.view().status !== "closed") return;
      this.reset();
      void this.join();
    },
  } satisfies Partial<MatchView<S>>;

  private describe(): MatchView<S> {
    const { session, attempt, failure } = this;
    const status = session?.status ?? (failure && !attempt ? "closed" : "joining");
    const { seat = null, turn = null, chosen = null, pending = null } = session ?? {};
    const { state, actions = [], waiting = [], deadlines = {}, lines = [] } = session ?? {};
    return {
      ...{ status, session, state, seat, turn, chosen, pending },
      ...{ actions, waiting, deadlines, lines },
      canMove: status === "connected" && turn !== null && pending === null,
      problem: failure ?? session?.refusal ?? this.refusal,
      ...this.requests,
    };
  }

  private async send(request: (session: Session<S>) => Promise<Done | Refusal>) {
    const { session } = this;
    if (!session) return because("connection-lost");
    if (session.pending) return because("still-sending");
    this.refusal = undefined;
    const answer = await request(session);
    if (isRefusal(answer) && session === this.session) {
      this.refusal = answer;
      this.changed();
    }
    return answer;
  }

  private async join(): Promise<void> {
    this.attempt = new AbortController();
    const { signal } = this.attempt;
    // The other components that mount with this one give their options first.
    await Promise.resolve();
    for (let wait = FIRST_RETRY_MS; !signal.aborted; wait *= 2) {
      try {
        const session = await this.open();
        if (!signal.aborted) this.follow(session);
        else if (!this.attempt) session.close();
        return;
      } catch (error) {
        if (signal.aborted) return;
        this.failure = problemOf(error);
        if (!PASSING.includes(this.failure.cause ?? this.failure.code)) this.stopJoining();
        this.changed();
        await backOff(Math.min(wait, MAX_RETRY_MS), signal);
      }
    }
  }

  private open(): Promise<Session<S>> {
    const options = Object.assign({}, ...this.options);
    this.opening ??= this.client.join(this.game, this.id, options).finally(() => {
      this.opening = undefined;
    });
    return this.opening;
  }

  private stopJoining(): void {
    this.attempt?.abort();
    this.attempt = undefined;
  }

  private follow(session: Session<S>): void {
    Object.assign(this, { session, attempt: undefined, failure: undefined });
    if (typeof this.game !== "string") session.readAs(this.game);
    session.on("update", () => {
      // A refusal is about the turn in which it was given.
      if (session.turn?.id !== this.cached?.turn?.id) this.refusal = undefined;
      this.changed();
    });
    for (const name of ["state", "status", "pending", "chat"] as const) {
      session.on(name, this.changed);
    }
    this.changed();
  }

  private reset(): void {
    const { session } = this;
    this.stopJoining();
    this.session = this.failure = this.refusal = undefined;
    session?.close();
    this.changed();
  }
}

const matchesOf = new WeakMap<Client, Map<string, unknown>>();

/** The connection that a client's components share for a match. */
export function sharedMatch<S extends Spec>(
  client: Client,
  game: GameName<S>,
  id: string,
  watch = false,
): SharedMatch<S> {
  const matches = matchesOf.get(client) ?? new Map<string, unknown>();
  const key = `${watch ? "watch" : "play"} ${id}`;
  const known = matches.get(key) as SharedMatch<S> | undefined;
  const match = known?.serves(game) ? known : new SharedMatch(client, game, id);
  matchesOf.set(client, matches.set(key, match));
  return match;
}
