import {
  type AuthContext,
  type Client,
  CloseCode,
  ErrorCode,
  type MessageContext,
  Room,
  ServerError,
} from "@colyseus/core";
import type { Bot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { Input, User } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import type { Spec, StateOf } from "../engine/spec.ts";
import type { Viewer } from "../state/classes.ts";
import { handshakeOf } from "../state/handshake.ts";
import { Audience } from "./audience.ts";
import {
  hasHandler,
  interceptFrames,
  noticeFailedHandlers,
  noticeFailedJoins,
  readOnly,
  schemaSerializer,
  stopTimers,
} from "./colyseus.ts";
import type { Connection } from "./connection.ts";
import { type Admission, Door, type Knock, type Ticket } from "./door.ts";
import { screenFrame } from "./guard.ts";
import { answerChat, answerRequest } from "./handlers.ts";
import { theHost } from "./host.ts";
import { Journal } from "./journal.ts";
import { pastLimit } from "./limits.ts";
import { type Loaded, loadMatch, newMatch } from "./loading.ts";
import {
  type CreateOptions,
  type JoinOptions,
  readCreateOptions,
  readJoinOptions,
} from "./options.ts";
import { CLOSE, type Summary } from "./protocol.ts";
import { rematches } from "./rematch.ts";
import { Scheduler } from "./scheduler.ts";
import { summaryOf } from "./summary.ts";
import { type Parts, Tenancy } from "./tenancy.ts";

/** What matchmaking hands to `onCreate`. Clients cannot: their options are checked first. */
export type Opening = { facedown: { create: CreateOptions } | { load: string } };

/** How long the stock client may take to reconnect by itself. After that it joins afresh. */
const RECONNECT_SECONDS = 20;

function reply(context: MessageContext | undefined, answer: object): unknown {
  if (!isRefusal(answer)) return answer;
  theHost().meter?.refused(answer);
  // The test kit's `waitForMessage` calls a handler with no context.
  return context?.reject(answer);
}

/** The Colyseus Room that hosts a match. `gameRoom` makes one for each game. */
export abstract class MatchRoom<S extends Spec = Spec> extends Room {
  override autoDispose = false;
  /** What a spectator could see now. `match` has the rest. */
  declare state: StateOf<S>;
  readonly #host = theHost();
  #parts!: Parts;
  #tenancy!: Tenancy;

  static {
    interceptFrames(MatchRoom.prototype, (room, client, frame, pass) =>
      room.#screen(client, frame, pass),
    );
    noticeFailedHandlers(MatchRoom.prototype, (room, error) => room.#handlerFailed(error));
    noticeFailedJoins(MatchRoom.prototype, (room, client) => {
      room.#parts.door.tear(client.sessionId);
      room.#tenancy.review(true);
    });
  }

  /** The match as it is stored, secrets and all. Only `submit` changes it. */
  get match(): Match<S> {
    return this.#parts.journal.match as Match<S>;
  }

  override async onCreate(options: unknown): Promise<void> {
    const { game, bots } = this.constructor as unknown as { game: Game; bots: Record<string, Bot> };
    const host = this.#host;
    stopTimers(this);
    const opening = (options as Partial<Opening>).facedown ?? {
      create: readCreateOptions(game, Object.keys(bots), options),
    };
    const loaded =
      "load" in opening
        ? await loadMatch(host, game, opening.load)
        : newMatch(host, game, opening.create);
    const { id, hosting } = loaded.binding;
    this.roomId = id;
    this.#parts = this.#assemble(
      loaded,
      bots[hosting.level ?? ""] ?? (Object.values(bots)[0] as Bot),
    );
    this.#tenancy = new Tenancy(this, this.#parts, host.log);

    const { journal, audience } = this.#parts;
    // Tools such as the monitor show `state` and can edit it, so it is not the real one.
    this.state = readOnly(() => this.match.view(null));
    this.setSerializer(
      schemaSerializer(handshakeOf(game.spec.shape), (client) =>
        this.#connection(client)?.takeFullState(),
      ),
    );
    for (const kind of ["move", "act"] as const) {
      this.onMessage(kind, async (client, request: unknown, context) =>
        reply(
          context,
          await answerRequest(journal, this.#connection(client) as Connection, kind, request),
        ),
      );
    }
    const rematch = rematches(this, this.#parts);
    this.onMessage("rematch", async (client, _message: unknown, context) =>
      reply(context, await rematch(this.#connection(client) as Connection)),
    );
    this.onMessage("chat", (client, message: unknown, context) =>
      reply(
        context,
        answerChat(audience, this.#connection(client) as Connection, message, host.limits),
      ),
    );
  }

  /** For matchmaking: lets someone in, or says why not. */
  async admit(knock: Knock, sessionId?: string): Promise<Admission> {
    if (this.#tenancy.closing) return this.#tenancy.closing.then(() => ({ closing: true }));
    const admission = this.#parts.door.admit(this.match, knock, sessionId);
    this.#tenancy.review(true);
    return admission;
  }

  /** What anyone may know of the match, as of now. */
  summary(): Summary {
    return summaryOf(this.#parts.journal.binding, this.match);
  }

  /** Admits a client whose seat was reserved on the server, and not through our matchmaking. */
  override async onAuth(client: Client, options: unknown, context: AuthContext): Promise<unknown> {
    if (this.#parts.door.ticket(client.sessionId)) return true;
    const { watch, rejoin, buyIn, name } = (options ?? {}) as JoinOptions;
    const join = readJoinOptions({ watch, rejoin, buyIn, name });
    const visitor = await this.#host.identify(context, join.name);
    const admission = await this.admit({ ...visitor, join }, client.sessionId);
    if ("refused" in admission)
      throw new ServerError(ErrorCode.APPLICATION_ERROR, admission.refused);
    return true;
  }

  override async onJoin(client: Client, _options?: unknown): Promise<void> {
    const { door, audience } = this.#parts;
    const ticket = door.ticket(client.sessionId);
    if (!ticket) throw new ServerError(ErrorCode.MATCHMAKE_EXPIRED, "The reservation has expired.");
    const { user, token, purpose } = ticket;
    try {
      if (purpose === "sit") audience.arriving.add(user.id);
      const sat = await this.#store(ticket);
      const seat = purpose === "watch" ? null : this.match.seatOf(user.id);
      // A seat has one connection, the newest. One that is dropped may still name an earlier seat.
      for (const older of seat === null ? [] : audience.connections.values()) {
        if (older.seat === null || older.user.id !== user.id) continue;
        this.#dismiss(older, CLOSE.replaced, "Your seat was taken up by a newer connection.");
      }
      this.#greet(audience.add(client, user, seat), { token, withEvents: sat });
    } finally {
      audience.arriving.delete(user.id);
      door.tear(client.sessionId);
      this.#tenancy.arrived();
    }
  }

  override onDrop(client: Client, _code?: number): void {
    const connection = this.#connection(client);
    if (!connection || this.#tenancy.closing) return;
    connection.online = false;
    connection.reconnection = this.allowReconnection(client, RECONNECT_SECONDS);
    // It rejects when the time is up, or at once for a client that never finished joining.
    connection.reconnection.catch(() => {});
    this.#parted(connection);
  }

  override onReconnect(client: Client): void {
    const connection = this.#connection(client);
    if (!connection) throw new ServerError(CLOSE.replaced, "The seat has a newer connection.");
    connection.client = client;
    connection.reconnection = undefined;
    this.#greet(connection, {});
    this.#tenancy.arrived();
  }

  override onLeave(client: Client, _code?: number): void {
    const connection = this.#connection(client);
    this.#parts.audience.connections.delete(client.sessionId);
    this.#parted(connection);
  }

  override onBeforeShutdown(): void {
    void this.#tenancy.close(CloseCode.SERVER_SHUTDOWN);
  }

  override async onDispose(): Promise<void> {
    // A room whose `onCreate` threw has nothing to give up.
    await this.#tenancy?.close(CloseCode.CONSENTED);
  }

  /** Applies an input when its turn comes, and answers once it is stored and sent. */
  protected submit(decide: (match: Match<S>) => Input | Done | Refusal): Promise<Done | Refusal> {
    return this.#parts.journal.submit(decide as (match: Match) => Input | Done | Refusal);
  }

  /** The match's own time, as the rules would get it in `now`. */
  protected now(): number {
    return this.#parts.journal.now();
  }

  /** The seat that a client plays, or null. */
  protected seatOf(client: Client): Viewer {
    return this.#connection(client)?.seat ?? null;
  }

  /** Who a client is, from the end of `onJoin` until `onLeave`. */
  protected userOf(client: Client): User | undefined {
    return this.#connection(client)?.user;
  }

  /** Override it to add to a viewer's copy of the state what is shown but never stored. */
  protected present(_view: StateOf<S>, _viewer: Viewer): void {}

  /**
   * Sends everyone what `present` would now show differently. If that is a few values, the same for
   * all, give them as the part of the state that has changed: the cost is then that of the part.
   */
  protected refresh(part?: Record<string, unknown>): void {
    if (part) this.#parts.audience.amend(part);
    else this.#parts.audience.refresh();
  }

  #assemble({ binding, scene, past }: Loaded, bot: Bot): Parts {
    const host = this.#host;
    const journal: Journal = new Journal(host, binding, scene, {
      connected: () => audience.connected(),
      rehearse: (next) => audience.rehearse(next),
      show: (next, seatsChanged) => {
        audience.show(next);
        this.broadcastPatch();
        this.#tenancy.review(seatsChanged);
      },
      recovered: () => this.#tenancy.arrived(),
      lost: () => void this.#tenancy.close(CLOSE.moved),
    });
    const audience = new Audience(past, binding.hosting.spectatorDelay, {
      limits: host.limits,
      wall: (time) => journal.wall(time),
      present: (view, viewer) => this.present(view as StateOf<S>, viewer),
      overflowed: (connection) => this.#expel(connection, "sendQueueBytes"),
    });
    const scheduler = new Scheduler(journal, bot, host.log, () => this.clients.length > 0);
    return { journal, audience, scheduler, door: new Door(audience, host.limits) };
  }

  #connection(client: Client): Connection | undefined {
    return this.#parts.audience.connections.get(client.sessionId);
  }

  /** Stores what an arrival changes, before they are shown anything. Says whether they sat down. */
  async #store({ user, purpose, join }: Ticket): Promise<boolean> {
    const { journal } = this.#parts;
    let sits = false;
    const answer = await (purpose !== "sit"
      ? journal.keep()
      : journal.submit((match) => {
          sits = match.seatOf(user.id) === null;
          return sits ? { type: "sit", user, buyIn: join.buyIn } : { step: match.state.step };
        }));
    if (!answer || !isRefusal(answer)) return sits;
    const code =
      answer.code === "unavailable" ? ErrorCode.MATCHMAKE_UNHANDLED : ErrorCode.APPLICATION_ERROR;
    throw new ServerError(code, answer.message);
  }

  #greet(connection: Connection, how: { token?: string; withEvents?: boolean }): void {
    this.#parts.audience.greet(connection, how);
    const { seat } = connection;
    // Takes the seat back from the bot that stood in.
    if (seat !== null && this.match.isPlayedByBot(seat))
      void this.submit(() => ({ type: "back", seat }));
  }

  #parted(connection: Connection | undefined): void {
    if (typeof connection?.seat === "number" && !this.#tenancy.closing) this.refresh();
    this.#tenancy.review(true);
  }

  #expel(connection: Connection, limit: "sendQueueBytes" | "messagesPerSecond"): void {
    connection.online = false;
    // Not in the middle of sending a step to the others.
    queueMicrotask(() => {
      this.#dismiss(connection, CLOSE.pastLimit, pastLimit(this.#host.limits, limit, "Closed"));
      this.#parted(connection);
    });
  }

  #dismiss({ client, reconnection }: Connection, code: number, reason: string): void {
    this.#parts.audience.connections.delete(client.sessionId);
    reconnection?.reject?.(false);
    this.kickClient(client.sessionId, code, reason);
  }

  #screen(client: Client, frame: Buffer, pass: () => void): void {
    const connection = this.#connection(client);
    if (connection?.client !== client || !connection.online) return;
    const handles = (type: string, isRequest: boolean) => hasHandler(this, type, isRequest);
    try {
      const verdict = screenFrame(connection, frame, this.#host, handles);
      if (verdict === "pass") pass();
      else if (verdict !== "refused") this.#expel(connection, verdict);
    } catch (error) {
      this.#handlerFailed(error);
    }
  }

  #handlerFailed(error: unknown): void {
    this.#host.log.error({ fault: error, match: this.roomId }, "A message could not be handled");
  }
}
