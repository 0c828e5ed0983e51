import type { Room, SeatReservation } from "@colyseus/sdk";
import { because } from "../engine/causes.ts";
import type { EventOf } from "../engine/events.ts";
import type { Turn } from "../engine/match.ts";
import { type Refusal, refuse } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import type { Chosen, Spec, ViewOf } from "../engine/spec.ts";
import type { Terms } from "../engine/terms.ts";
import type {
  ActionOf,
  Actions,
  Filled,
  Moves,
  OfferOf,
  SealedOf,
} from "../engine/typed-offers.ts";
import type { ChatLine, Plan, Rematch, Update } from "../protocol/messages.ts";
import type { Viewer } from "../state/classes.ts";
import { readView } from "../state/view.ts";
import type { Client, JoinOptions } from "./client.ts";
import { type JoinError, joinError } from "./errors.ts";
import { EventFeed, type Heard } from "./event-feed.ts";
import { Link, type Status } from "./link.ts";
import { Sender } from "./sender.ts";

type UpdateOf<S extends Spec> = Update<EventOf<S>, OfferOf<S>, ActionOf<S>>;
type ArgsOf<Args> = Record<never, never> extends Args ? [args?: Args] : [args: Args];

/** A move or an action that has been asked for, and whose outcome is not known yet. */
export type Pending<S extends Spec = Spec> = (Filled<Moves<S>> | Filled<Actions<S>>) & {
  /** For a move: the id of the turn that it answers. */
  turn?: number;
};

/** What a session tells its listeners. */
export interface Signals<S extends Spec = Spec> {
  /** A step, or a join. The session's fields already show it. */
  update: UpdateOf<S>;
  /** The state changed with no step: who is connected, or something being carried. */
  state: ViewOf<S>;
  status: Status;
  /** A move or an action was made or answered. It gives the one that now waits, if any. */
  pending: Pending<S> | null;
  /** Each line once, also those that were said before the session joined. */
  chat: ChatLine;
  /** Another player has asked for a rematch. */
  rematch: Rematch;
  /** They have since left that match. */
  rematchWithdrawn: undefined;
}

const MAX_LINES = 200;

/**
 * A place at one match. It rejoins by itself, and sends a move again until its outcome is known.
 *
 * A change of network closes no socket, so a session watches for silence. After 6 seconds with
 * nothing from the server it sends a ping. After 12, or after 10 with no answer to a request, it
 * gives the connection up, joins again, and sends what is pending again. If a rejoin has no answer
 * in 5 seconds it tries another, and leaves the first to run for up to 150 seconds in case the
 * server is only busy.
 *
 * It closes for good when a newer connection takes its seat, or when the server refuses it for a
 * reason that will not pass.
 */
export class Session<S extends Spec = Spec> {
  /** The match's id. */
  readonly id: string;
  /** The game's id. */
  readonly game: string;
  /** Your seat, or null if you are watching. */
  seat: Viewer = null;
  /** Your open decision, with the moves that you are offered, or null. */
  turn: Turn<OfferOf<S>> | null = null;
  /** The seats that owe a move, or may answer one. */
  waiting: number[] = [];
  /** By seat: when each open turn times out, in epoch milliseconds. Compare it with `now()`. */
  deadlines: Record<number, number | null> = {};
  /** Your sealed choice, while it waits for the other seats' choices. */
  chosen: SealedOf<S> | null = null;
  /** What you may do out of turn. */
  actions: ActionOf<S>[] = [];
  /** The moves that you have set in advance. */
  plan: Update["plan"];
  /** Who wants a pause, and until when the clocks are stopped. */
  pause: Update["pause"];
  /** While the match waits for its host: the host's seat and the table's code. */
  host: Update["host"];
  /** The chat channels that you may speak in. */
  channels: string[] = ["table"];
  /** The latest lines of chat, the oldest first. */
  lines: readonly ChatLine[] = [];
  /** The rematch that another player is offering. */
  rematchOffer: Rematch | undefined;
  /** The match's terms, with the defaults filled in. */
  terms!: Terms<S>;
  private readonly link: Link;
  private readonly sender: Sender;
  private readonly listeners = new Map<keyof Signals, Set<(value: never) => void>>();
  private decoded: { toJSON(): unknown } | undefined;
  private cached: ViewOf<S> | undefined;
  private readonly unanswered: Pending<S>[] = [];
  private step = -1;
  /** How far the server's clock is ahead of this device's. */
  private skew = 0;

  private constructor(
    room: Room,
    private spec: S | undefined,
    private readonly client: Client,
    private readonly joining: JoinOptions,
  ) {
    this.id = room.roomId;
    this.game = room.name;
    this.link = new Link({
      reserve: (signal) => this.reserve(signal),
      connect: (reservation) => client.colyseus.consumeSeatReservation(reservation),
      attach: (next) => this.attach(next),
      statusChanged: () => this.emit("status", this.status),
    });
    this.sender = new Sender(this.link);
    this.link.use(room);
  }

  /** Wraps a room that has just been joined, and resolves once its state has come. */
  static async open<S extends Spec>(
    room: Room,
    game: S | string,
    client: Client,
    how: JoinOptions,
  ) {
    const spec = typeof game === "string" ? undefined : game;
    const session = new Session(room, spec, client, { watch: how.watch, extra: how.extra });
    if (!(await session.link.connected())) throw session.refusal;
    return session;
  }

  /**
   * What this client may see, as plain data with codecs undone. Each change makes a new one. Hidden
   * fields are absent or empty.
   */
  get state(): ViewOf<S> {
    if (!this.cached) {
      const sent = this.decoded?.toJSON();
      this.cached = (this.spec ? readView(this.spec.shape, sent) : sent) as ViewOf<S>;
    }
    return this.cached;
  }

  get status(): Status {
    return this.link.status;
  }

  /** In a sentence for the player: why the session is closed, or that its match is held. */
  get reason(): string {
    return this.link.reason;
  }

  /** The error behind `reason`, whenever there is one. To translate it, look up its `cause`. */
  get refusal(): JoinError | undefined {
    return this.link.refusal;
  }

  /** The SDK's room, for Schema callbacks and messages of your own. A rejoin replaces it. */
  get room(): Room | undefined {
    return this.link.room;
  }

  /** The latest move or action that is on its way. It is set at once, so that a page can show it. */
  get pending(): Pending<S> | null {
    return this.unanswered.at(-1) ?? null;
  }

  /** The server's time in epoch milliseconds, however wrong this device's clock is. */
  now(): number {
    return Date.now() + this.skew;
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof Signals>(name: Name, listener: (value: Signals<S>[Name]) => void) {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return (): void => void listeners.delete(listener);
  }

  /**
   * Gives a listener the events of every step after one, by default after the present one. Give 0
   * for the whole match, or the last `step` that you heard to carry on after a reload. Each step
   * comes once and in order, also those from while the session was away. Returns how to stop.
   */
  onEvents(listener: (heard: Heard<EventOf<S>>) => void, after = this.step): () => void {
    if (!Number.isInteger(after) || after < 0) {
      throw new RangeError(`onEvents() needs a step from 0 up, not ${after}`);
    }
    const path = `/games/${this.game}/${this.id}/events`;
    const feed = new EventFeed<EventOf<S>>(
      {
        read: (from, upTo) => this.client.get(`${path}?after=${from}&step=${upTo}`),
        isClosed: () => this.status === "closed",
      },
      listener,
      after,
    );
    feed.catchUp(this.step);
    const off = this.on("update", (update) => feed.hear(update));
    return () => {
      off();
      feed.stop();
    };
  }

  /**
   * Answers the open turn. It resolves to `{ step }` once the move is stored, or to a refusal. It
   * waits out `unavailable` and `too-fast`. A request that fails ten times with no reason given, as
   * when its handler throws, resolves to `unavailable`, and its outcome is unknown.
   */
  move<Name extends keyof Moves<S> & string>(
    name: Name,
    ...[args]: ArgsOf<Moves<S>[Name]>
  ): Promise<Done | Refusal> {
    if (!this.turn) return Promise.resolve(refuse("not-your-turn", "It is not your turn."));
    const move = { turn: this.turn.id, name, args: args ?? {} };
    return this.track(move, this.sender.sendInOrder("move", move));
  }

  /** Takes one of `actions`, and resolves as `move` does. */
  act<Name extends keyof Actions<S> & string>(
    name: Name,
    ...[args]: ArgsOf<Actions<S>[Name]>
  ): Promise<Done | Refusal> {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const action = { name, args: args ?? {} };
    return this.track(action, this.sender.sendInOrder("act", { id, step: this.step, ...action }));
  }

  /** Sets moves in advance: the first that is legal is made when the turn comes. None drops the plan. */
  async setPlan<Planned extends Chosen<S>>(
    moves: readonly Planned[],
    repeat = false,
  ): Promise<Refusal | undefined> {
    const plan = { moves: moves.map(({ name, args = {} }) => ({ name, args })), repeat } as Plan;
    const { step } = this;
    const answer = await this.sender.sendInOrder("plan", plan);
    if ("code" in answer) return answer;
    // A later update has said whether it still stands.
    if (this.step === step) this.plan = moves.length > 0 ? plan : undefined;
    return undefined;
  }

  /** Says something, by default to the table. Resolves to a refusal, or to nothing. */
  async chat(text: string, channel?: string): Promise<Refusal | undefined> {
    const room = await this.link.connected();
    const lost = because("not-sent");
    if (!room) return lost;
    return this.link.request(room, "chat", channel ? { text, channel } : { text }).then(
      () => undefined,
      (error) => error.reason ?? lost,
    );
  }

  /** Once the match is over: the next one, which is the same for every player. Join it soon. */
  rematch(): Promise<Rematch | Refusal> {
    return this.sender.send<Rematch>("rematch", {});
  }

  /** Disconnects. The seat stays yours: `act("leave")` or `act("resign")` gives it up. */
  close(): void {
    this.link.close(joinError(["left"]));
  }

  /** @internal Gives a spec to a session that was joined by its game's id. */
  readAs(spec: S): void {
    this.spec = spec;
    this.cached = undefined;
  }

  private emit<Name extends keyof Signals>(name: Name, value: Signals<S>[Name]): void {
    for (const listener of [...(this.listeners.get(name) ?? [])]) listener(value as never);
  }

  /** Shows a request as `pending` until its answer comes. */
  private track<T>(request: { name: string; args: object }, answer: Promise<T>): Promise<T> {
    const pending = request as Pending<S>;
    this.unanswered.push(pending);
    void answer.then(() => {
      this.unanswered.shift();
      this.emit("pending", this.pending);
    });
    this.emit("pending", pending);
    return answer;
  }

  private attach(room: Room): void {
    room.onStateChange((state) => {
      if (this.status !== "connected") return;
      this.cached = undefined;
      // A step's patch is reported by the update that follows it.
      if (state.step === this.step) this.emit("state", this.state);
    });
    room.onMessage("chat", (line: ChatLine) => {
      if (this.lines.some(({ id }) => id === line.id)) return;
      this.lines = [...this.lines, line].slice(-MAX_LINES);
      this.emit("chat", line);
    });
    // The server says so again if the offer still stands.
    this.noteRematch(undefined);
    room.onMessage("rematch", (offer: Rematch) => this.noteRematch(offer));
    room.onMessage("rematchWithdrawn", () => this.noteRematch(undefined));
    room.onMessage("update", (update: UpdateOf<S>) => {
      this.decoded = room.state;
      this.cached = undefined;
      this.read(update);
      this.link.ready();
      this.emit("update", update);
    });
  }

  private noteRematch(offer: Rematch | undefined): void {
    const before = this.rematchOffer;
    this.rematchOffer = offer;
    if (offer) this.emit("rematch", offer);
    else if (before) this.emit("rematchWithdrawn", undefined);
  }

  private read(update: UpdateOf<S>): void {
    const { step, seat, turn, waiting, deadlines } = update;
    if (update.now) this.skew = update.now - Date.now();
    if (update.token) this.client.token = update.token;
    Object.assign(this, { step, seat, turn, waiting, chosen: update.chosen ?? null });
    const { plan, pause, host, channels = this.channels } = update;
    Object.assign(this, { plan, pause, host, channels });
    this.deadlines = Object.fromEntries(
      waiting.map((other, at) => [other, deadlines?.[at] ?? null]),
    );
    this.actions = update.actions ?? this.actions;
    this.terms = (update.terms as Terms<S> | undefined) ?? this.terms;
    this.joining.watch ||= seat === null;
  }

  /** The first half of the SDK's `joinById`, which itself cannot be called off. */
  private async reserve(signal: AbortSignal): Promise<SeatReservation> {
    const { colyseus } = this.client;
    const { watch, extra } = this.joining;
    const body = watch ? { watch: true, extra } : { rejoin: true, extra };
    const { data } = await colyseus.http.post(`/matchmake/joinById/${this.id}`, { body, signal });
    return data;
  }
}
