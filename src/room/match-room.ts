import { type Client, CloseCode, Room } from "@colyseus/core";
import { credentialsIn } from "../colyseus/matchmaker.ts";
import {
  arrivalOf,
  closeRoom,
  noticeFailedHandlers,
  readOnly,
  schemaSerializer,
  stopTimers,
  watchJoins,
} from "../colyseus/rooms.ts";
import { screenFrames } from "../colyseus/screen.ts";
import type { Input, User } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import type { Refusal } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import type { Spec, StateOf } from "../engine/spec.ts";
import { RefusedError, refused } from "../protocol/errors.ts";
import { CLOSE } from "../protocol/messages.ts";
import { type JoinOptions, readJoinOptions } from "../protocol/options.ts";
import { watched } from "../replay/watchdog.ts";
import { kindOfTable } from "../runner/changes.ts";
import { type Command, runCommand } from "../runner/commands.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import type { Decide, Runner, RunnerEvent } from "../runner/runner.ts";
import type { Viewer } from "../state/classes.ts";
import { handshakeOf } from "../state/handshake.ts";
import { admit, hasOwnAuth } from "./admission.ts";
import { Broadcaster } from "./broadcaster.ts";
import { Connections } from "./connections.ts";
import { theHost } from "./host.ts";
import { RUN_COMMAND, runnerFor } from "./opening.ts";
import { handleRequests } from "./requests.ts";

const CLOSE_CODES = {
  unused: CloseCode.CONSENTED,
  shutdown: CloseCode.SERVER_SHUTDOWN,
  lost: CLOSE.moved,
};

/**
 * The Colyseus Room that connects sockets to a match. `gameRoom` makes one for each game. A
 * subclass can add `messages`, turn people away in `onAuth` (static or not), and override the hooks
 * of the life cycle. Always call `super` in those, and await it. A handler that throws costs only
 * its message.
 *
 * The room has no tick, so use `setTimeout` and not `this.clock`. It is unloaded when nobody is
 * connected, and `onCreate` runs again when it is loaded. For a join over HTTP, `onAuth` gets a
 * client that has only `sessionId` and `auth`, and `onJoin`, `onLeave` and `present` do not run.
 * Watching and chatting over HTTP need such a join too, but replays and summaries do not.
 *
 * To pair players yourself, reserve seats with `matchMaker.joinById` on the server. Each seat goes
 * to the user whose token consumes the reservation, and is not held for them until then.
 */
export abstract class MatchRoom<S extends Spec = Spec> extends Room {
  override autoDispose = false;
  /** What a spectator could see now. `match` has the rest. */
  declare state: StateOf<S>;
  #runner!: Runner;
  #connections!: Connections;
  #broadcaster!: Broadcaster;
  #kind: string | undefined;

  static {
    screenFrames(MatchRoom.prototype, (room, client) => room.#connectionOf(client));
    noticeFailedHandlers(MatchRoom.prototype, (room, fault) =>
      room.#logFault(fault, "A message could not be handled"),
    );
    watchJoins(MatchRoom.prototype, (room, { sessionId }) => room.#runner.presence.hold(sessionId));
  }

  /** The match as it is stored, secrets and all. Only `submit` changes it. */
  get match(): Match<S> {
    return this.#runner.match as Match<S>;
  }

  override async onCreate(options: unknown): Promise<void> {
    stopTimers(this);
    const hosted = this.constructor as unknown as HostedGame;
    const runner = await runnerFor(theHost().runtime, hosted, options);
    this.roomId = runner.id;
    this.#runner = runner;
    this.#connections = new Connections(this, runner);
    this.#broadcaster = new Broadcaster(runner, this.#connections.all, (view, viewer) =>
      this.present(view as StateOf<S>, viewer),
    );
    // Tools such as the monitor show `state` and can edit it, so it is not the real one.
    this.state = readOnly(() => this.match.view(null));
    const handshake = handshakeOf(hosted.game.spec.shape);
    this.setSerializer(schemaSerializer(handshake, (client) => this.#takeFullState(client)));
    handleRequests(this, runner, this.#connections.all);
    if (hasOwnAuth(this)) runner.admit = (...asked) => admit(this, ...asked);
    this.#updateListing();
    runner.listen(
      (event) => this.#broadcaster.hear(event),
      // This sends no patch of its own, but runs `onBeforePatch` and what waits for a patch.
      ({ type }) => type === "step" && this.broadcastPatch(),
      (event) => this.#follow(event),
    );
  }

  override async onJoin(client: Client, _options?: unknown): Promise<void> {
    if (!this.#runner.presence.hasReservation(client.sessionId)) await this.#reserveLate(client);
    const joined = await this.#connections.join(client);
    watched(this.roomId, () => this.#broadcaster.greet(joined.connection, joined.sat));
    // However slow the store is, a join ends only once the bots that it brought have sat down.
    if (this.match.position.botsOwed > 0) await this.#runner.settled();
  }

  override onDrop(client: Client, _code?: number): void {
    this.#connections.drop(client);
  }

  override onReconnect(client: Client): void {
    watched(this.roomId, () => this.#broadcaster.greet(this.#connections.reconnect(client)));
  }

  override onLeave(client: Client, _code?: number): void {
    this.#connections.leave(client);
  }

  override onBeforeShutdown(): void {
    void this.#runner.close("shutdown");
  }

  override async onDispose(): Promise<void> {
    // If `onCreate` threw early, there is no runner.
    await this.#runner?.close("unused");
  }

  /** @internal Runs a command from another process. */
  [RUN_COMMAND](command: Command) {
    // The caller would take a rejection for silence, and send the command again.
    return runCommand(this.#runner, command).catch((fault) => {
      this.#logFault(fault, "A command failed");
      return "failed";
    });
  }

  /** Applies an input when its turn comes, and answers once it is stored and sent. */
  protected submit(decide: (match: Match<S>) => Input | Done | Refusal): Promise<Done | Refusal> {
    return this.#runner.submit(decide as Decide);
  }

  /** The match's own time, as the rules would get it in `now`. */
  protected now(): number {
    const { stop, time, stopped = 0 } = this.match.position;
    return stop ? time : this.#runner.now() - stopped;
  }

  /** The seat that a client plays, or null. */
  protected seatOf(client: Client): Viewer {
    return this.#connectionOf(client)?.attachment.seat ?? null;
  }

  /** Who a client is, from the end of `onJoin` until `onLeave`. */
  protected userOf(client: Client): User | undefined {
    return this.#connectionOf(client)?.attachment.user;
  }

  /** Override it to add to a viewer's copy of the state what is shown but never stored. */
  protected present(_view: StateOf<S>, _viewer: Viewer): void {}

  /**
   * Sends everyone what `present` would now show differently. If that is a few values, the same for
   * all, give them as the part of the state that has changed: the cost is then that of the part.
   */
  protected refresh(part?: Record<string, unknown>): void {
    try {
      if (part) this.#broadcaster.amend(part);
      else this.#broadcaster.refresh();
    } catch (fault) {
      // Authors call this from timers, where a throw would end the process.
      this.#logFault(fault, "A refresh could not be sent");
    }
  }

  #connectionOf({ sessionId }: Client) {
    return this.#connections.all.get(sessionId);
  }

  #takeFullState(client: Client): Uint8Array | undefined {
    const connection = this.#connectionOf(client);
    const fullState = connection?.fullState;
    if (connection) connection.fullState = undefined;
    return fullState;
  }

  /** Keeps the Room's listing and its life in step with the runner's. */
  #follow(event: RunnerEvent): void {
    if (event.type === "closed") {
      closeRoom(this, CLOSE_CODES[event.reason]).catch((fault) =>
        this.#logFault(fault, "A room did not close"),
      );
    } else if (event.type === "presence" || (event.type === "step" && event.seatsChanged)) {
      this.#updateListing();
    }
  }

  #updateListing(): void {
    const { state, presence, services, heading, match, id } = this.#runner;
    // Colyseus must keep its own reservation of a place for as long as the runner does.
    this.seatReservationTimeout =
      Math.max(presence.reservationMs, services.lag.reservationMs) / 1000;
    const open = state !== "closing" && state !== "closed" && presence.openToStrangers;
    if (!open && (this.metadata === null || state === "closed")) return;
    this.#kind ??= kindOfTable(match.game.spec.id, match.terms, heading.hosting);
    const listed = () => ({ ...this.#runner.summary(), kind: this.#kind });
    // It is made private, and never locked: a locked room would turn away its own players.
    this.setMatchmaking({ private: !open, metadata: open ? listed() : null }).catch((err) =>
      services.log.warn({ err, match: id }, "A match could not be listed"),
    );
  }

  /** Admits a client whose seat was reserved on the server, and not through our matchmaking. */
  async #reserveLate(client: Client): Promise<void> {
    const { context, options } = arrivalOf(client) ?? {};
    const { watch, rejoin, buyIn, name } = (options ?? {}) as JoinOptions;
    const join = readJoinOptions({ watch, rejoin, buyIn, name });
    const request = { ...(await theHost().callers.joining(credentialsIn(context), name)), join };
    const id = client.sessionId;
    const answer = await runCommand(this.#runner, { type: "reserve", id, request });
    if (!answer) throw refused("try-again");
    if (answer.refused) throw new RefusedError(answer.refused);
  }

  #logFault(fault: unknown, message: string): void {
    this.#runner.services.log.error({ fault, match: this.roomId }, message);
  }
}
