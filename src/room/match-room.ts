import { type Client, CloseCode, Room } from "@colyseus/core";
import type { Bot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { Input, User } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import type { Refusal } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import type { Spec, StateOf } from "../engine/spec.ts";
import type { Viewer } from "../state/classes.ts";
import { handshakeOf } from "../state/handshake.ts";
import { Audience } from "./audience.ts";
import {
  arrivalOf,
  hasHandler,
  interceptFrames,
  noticeFailedHandlers,
  readOnly,
  schemaSerializer,
  stopTimers,
  watchJoins,
} from "./colyseus.ts";
import { type Admission, Door, type Knock } from "./door.ts";
import { screenFrame } from "./guard.ts";
import { handleRequests } from "./handlers.ts";
import { theHost } from "./host.ts";
import { refused } from "./join-errors.ts";
import { Journal } from "./journal.ts";
import { type Loaded, loadMatch, newMatch } from "./loading.ts";
import {
  type CreateOptions,
  type JoinOptions,
  readCreateOptions,
  readJoinOptions,
} from "./options.ts";
import { CLOSE, type Summary } from "./protocol.ts";
import { Reception } from "./reception.ts";
import { Scheduler } from "./scheduler.ts";
import { summaryOf } from "./summary.ts";
import { type Parts, Tenancy } from "./tenancy.ts";

/** What matchmaking hands to `onCreate`. Clients cannot: their options are checked first. */
export type Opening = { facedown: { create: CreateOptions } | { load: string } };

/** The Colyseus Room that hosts a match. `gameRoom` makes one for each game. */
export abstract class MatchRoom<S extends Spec = Spec> extends Room {
  override autoDispose = false;
  /** What a spectator could see now. `match` has the rest. */
  declare state: StateOf<S>;
  readonly #host = theHost();
  #parts!: Parts;
  #tenancy!: Tenancy;
  #reception!: Reception;

  static {
    interceptFrames(MatchRoom.prototype, (room, client, frame, pass) =>
      room.#screen(client, frame, pass),
    );
    noticeFailedHandlers(MatchRoom.prototype, (room, error) => room.#handlerFailed(error));
    watchJoins(MatchRoom.prototype, (room, client) => room.#reception.turnedAway(client));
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
    this.#reception = new Reception(this, this.#parts, this.#tenancy, host.limits);
    // Tools such as the monitor show `state` and can edit it, so it is not the real one.
    this.state = readOnly(() => this.match.view(null));
    this.setSerializer(
      schemaSerializer(handshakeOf(game.spec.shape), (client) =>
        this.#reception.connection(client)?.takeFullState(),
      ),
    );
    handleRequests(this, this.#parts, host);
  }

  /** For matchmaking: lets someone in, or says why not. */
  admit(knock: Knock, sessionId?: string): Promise<Admission> {
    return this.#reception.admit(knock, sessionId);
  }

  /** What anyone may know of the match, as of now. */
  summary(): Summary {
    return summaryOf(this.#parts.journal.binding, this.match);
  }

  override async onJoin(client: Client, _options?: unknown): Promise<void> {
    if (!this.#parts.door.ticket(client.sessionId)) await this.#admitLate(client);
    await this.#reception.joined(client);
  }

  override onDrop(client: Client, _code?: number): void {
    this.#reception.dropped(client);
  }

  override onReconnect(client: Client): void {
    this.#reception.reconnected(client);
  }

  override onLeave(client: Client, _code?: number): void {
    this.#reception.left(client);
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
    return this.#reception.connection(client)?.seat ?? null;
  }

  /** Who a client is, from the end of `onJoin` until `onLeave`. */
  protected userOf(client: Client): User | undefined {
    return this.#reception.connection(client)?.user;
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
      overflowed: (connection) => this.#reception.expel(connection, "sendQueueBytes"),
      failed: (fault) => host.log.error({ fault, match: binding.id }, "A view could not be sent"),
    });
    const scheduler = new Scheduler(journal, bot, host.log, () => this.clients.length > 0);
    return { journal, audience, scheduler, door: new Door(audience, host.limits) };
  }

  /** Admits a client whose seat was reserved on the server, and not through our matchmaking. */
  async #admitLate(client: Client): Promise<void> {
    const { context, options } = arrivalOf(client) ?? {};
    const { watch, rejoin, buyIn, name } = (options ?? {}) as JoinOptions;
    const join = readJoinOptions({ watch, rejoin, buyIn, name });
    const visitor = await this.#host.identify(context, join.name);
    const admission = await this.admit({ ...visitor, join }, client.sessionId);
    if ("refused" in admission) throw refused(admission.refused);
  }

  #screen(client: Client, frame: Buffer, pass: () => void): void {
    const connection = this.#reception.connection(client);
    if (connection?.client !== client || !connection.online) return;
    const handles = (type: string, isRequest: boolean) => hasHandler(this, type, isRequest);
    try {
      const verdict = screenFrame(connection, frame, this.#host, handles);
      if (verdict === "pass") pass();
      else if (verdict !== "refused") this.#reception.expel(connection, verdict);
    } catch (error) {
      this.#handlerFailed(error);
    }
  }

  #handlerFailed(error: unknown): void {
    this.#host.log.error({ fault: error, match: this.roomId }, "A message could not be handled");
  }
}
