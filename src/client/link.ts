import { CloseCode, ErrorCode, type Room, type ServerError } from "@colyseus/sdk";
import { HELD } from "../protocol/errors.ts";
import { CLOSE, STANDARD_CLOSE } from "../protocol/messages.ts";
import { JoinError, joinError } from "./errors.ts";
import { discard, MAX_JOIN_MS, type Rejoining, rejoin } from "./rejoin.ts";
import { watchSilence } from "./silence.ts";

/** Whether a client is in its match, trying to get back in, or out for good. */
export type Status = "connected" | "reconnecting" | "closed";

/** What a link asks of its session. */
export interface LinkEnd extends Pick<Rejoining, "reserve" | "connect"> {
  /** Starts to listen to a room. */
  attach(room: Room): void;
  statusChanged(): void;
}

const LOST = "The connection was lost.";
/** A match may stay held until the server is deployed again. */
const HELD_RETRY_MS = 5000;
/** Refusals of a join that trying again would not change. */
const FINAL: number[] = [
  ErrorCode.MATCHMAKE_INVALID_ROOM_ID,
  ErrorCode.AUTH_FAILED,
  ErrorCode.APPLICATION_ERROR,
];

/** The SDK gives any HTTP status as the code, and proxies use these ones for a server that is down. */
const isFinal = ({ code, status, data }: ServerError): boolean =>
  FINAL.includes(code) && (status === undefined || data?.code === code);

/**
 * Keeps one connection to a match. It always joins afresh: the SDK's own reconnection gives up
 * when the server has restarted, and its decoder cannot follow a match into another room.
 */
export class Link {
  status: Status = "reconnecting";
  /** Why it is closed, or why a match that is held cannot be rejoined yet. */
  reason = "";
  refusal: JoinError | undefined;
  room: Room | undefined;
  /** The rooms that were closed over the size of a frame, with what the server said. */
  readonly tooLarge = new WeakMap<Room, string>();
  private silence: ReturnType<typeof watchSilence> | undefined;
  private stopRejoining: (() => void) | undefined;
  /** Until this time, a connection that takes the seat may be a late one of our own. */
  private strayUntil = 0;
  /** How to fail each request that the room has yet to answer. */
  private readonly unanswered = new Set<(error: Error) => void>();
  private waiting: (() => void)[] = [];

  constructor(private readonly end: LinkEnd) {}

  /** Takes up a room that has just been joined. It counts as connected once `ready` is called. */
  use(room: Room): void {
    this.room = room;
    room.reconnection.enabled = false;
    room.onLeave((code, reason) => {
      if (code === STANDARD_CLOSE.tooLarge)
        this.tooLarge.set(room, reason || "The message is too large.");
      if (this.room !== room) return;
      if (code === CLOSE.replaced) this.replaced(room, reason);
      else if (code === CloseCode.CONSENTED) this.close(joinError(["closed-by-server"], reason));
      else this.drop(room);
    });
    this.silence = watchSilence(room, () => this.drop(room));
    this.end.attach(room);
  }

  /** An update has come, and so the room's state has too. */
  ready(): void {
    this.silence?.heard();
    if (this.status !== "reconnecting") return;
    this.reason = "";
    this.refusal = undefined;
    this.setStatus("connected");
  }

  /** The room once it is connected, or nothing if the link has closed. */
  async connected(): Promise<Room | undefined> {
    while (this.status === "reconnecting")
      await new Promise<void>((wake) => this.waiting.push(wake));
    return this.room;
  }

  /** Sends a request. It fails as soon as the room is given up, where the SDK would wait on. */
  request<T>(room: Room, type: string, message: object): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.room !== room) throw new Error(LOST);
      this.unanswered.add(reject);
      room
        .request(type, message)
        .then(resolve, reject)
        .finally(() => this.unanswered.delete(reject));
    });
  }

  /** Gives up on a room that has stopped answering, and joins again. */
  drop(room: Room): void {
    if (this.room !== room) return;
    this.release();
    // The SDK's `leave` only asks the server to close, and this one may never hear it.
    room.connection.close();
    this.stopRejoining = rejoin({
      reserve: this.end.reserve,
      connect: this.end.connect,
      joined: (next) => this.use(next),
      failed: (error) => this.refused(error as ServerError),
      strayed: () => {
        this.strayUntil = Date.now() + MAX_JOIN_MS;
      },
    });
    this.setStatus("reconnecting");
  }

  close(why: JoinError): void {
    if (this.status === "closed") return;
    this.release();
    this.stopRejoining?.();
    this.reason = why.message;
    this.refusal = why;
    this.setStatus("closed");
  }

  private release(): void {
    const { room } = this;
    this.room = undefined;
    this.silence?.stop();
    for (const fail of this.unanswered) fail(new Error(LOST));
    this.unanswered.clear();
    if (room) discard(room);
  }

  private setStatus(status: Status): void {
    this.status = status;
    for (const wake of this.waiting.splice(0)) wake();
    this.end.statusChanged();
  }

  private explain(reason: string): void {
    if (this.status !== "reconnecting" || reason === this.reason) return;
    this.reason = reason;
    this.end.statusChanged();
  }

  private replaced(room: Room, reason: string | undefined): void {
    const ours = Date.now() < this.strayUntil;
    this.strayUntil = 0;
    if (ours) this.drop(room);
    else this.close(joinError(["replaced"], reason));
  }

  /** Notes why a rejoin failed. For a held match it gives the time to wait. */
  private refused(error: ServerError): number | undefined {
    this.refusal = isFinal(error) || error.code === HELD ? new JoinError(error) : undefined;
    if (isFinal(error)) this.close(new JoinError(error));
    else this.explain(error.code === HELD ? error.message : "");
    return error.code === HELD ? HELD_RETRY_MS : undefined;
  }
}
