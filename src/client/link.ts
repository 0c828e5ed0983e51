import { CloseCode, ErrorCode, type Room, type ServerError } from "@colyseus/sdk";
import { HELD } from "../protocol/errors.ts";
import { CLOSE } from "../protocol/messages.ts";

/** Whether a client is in its match, trying to get back in, or out for good. */
export type Status = "connected" | "reconnecting" | "closed";

/** What a link asks of its session. */
export interface LinkEnd {
  /** Joins the match afresh. */
  rejoin(signal: AbortSignal): Promise<Room>;
  /** Starts to listen to a room. */
  attach(room: Room): void;
  statusChanged(): void;
}

/** The WebSocket close code for a frame that is too large. */
const TOO_LARGE = 1009;
const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 2000;
/** A match may stay held until the server is deployed again. */
const HELD_RETRY_MS = 5000;
const PING_MS = 15_000;
/** Longer than any reservation lasts, so that a late rejoin cannot take the seat from the next. */
const REJOIN_MS = 150_000;
/** Refusals of a join that trying again would not change. */
const FINAL: number[] = [
  ErrorCode.MATCHMAKE_INVALID_ROOM_ID,
  ErrorCode.AUTH_FAILED,
  ErrorCode.APPLICATION_ERROR,
];

/** The SDK gives any HTTP status as the code, and proxies use these ones for a server that is down. */
const isFinal = ({ code, status, data }: ServerError) =>
  FINAL.includes(code) && (status === undefined || data?.code === code);

/** Waits, a little more or less each time, so that clients do not all come back at once. */
export const pause = (ms: number) =>
  new Promise((resume) => setTimeout(resume, ms * (0.5 + Math.random())));

/**
 * Keeps one connection to a match. It always joins afresh: the SDK's own reconnection gives up
 * when the server has restarted, and its decoder cannot follow a match into another room.
 */
export class Link {
  status: Status = "reconnecting";
  /** Why it is closed, or why a match that is held cannot be rejoined yet. */
  reason = "";
  room: Room | undefined;
  /** The rooms that were closed over the size of a frame, with what the server said. */
  readonly tooLarge = new WeakMap<Room, string>();
  private pings: ReturnType<typeof setInterval> | undefined;
  private rejoining: AbortController | undefined;
  private waiting: (() => void)[] = [];

  constructor(private readonly end: LinkEnd) {}

  /** Takes up a room that has just been joined. It counts as connected once `ready` is called. */
  use(room: Room): void {
    this.room = room;
    room.reconnection.enabled = false;
    room.onLeave((code, reason) => {
      if (code === TOO_LARGE) this.tooLarge.set(room, reason || "The message is too large.");
      if (this.room !== room) return;
      if (code === CLOSE.replaced) this.close(reason || "Your seat is in use somewhere else.");
      else if (code === CloseCode.CONSENTED)
        this.close(reason || "The server closed the connection.");
      else this.drop(room);
    });
    // A network that vanishes closes nothing, so only silence shows it.
    let answered = true;
    this.pings = setInterval(() => {
      if (!answered) return this.drop(room);
      answered = false;
      room.ping(() => {
        answered = true;
      });
    }, PING_MS);
    this.end.attach(room);
  }

  /** The room's state and first update have come. */
  ready(): void {
    if (this.status !== "reconnecting") return;
    this.reason = "";
    this.setStatus("connected");
  }

  /** The room once it is connected, or nothing if the link has closed. */
  async connected(): Promise<Room | undefined> {
    while (this.status === "reconnecting")
      await new Promise<void>((wake) => this.waiting.push(wake));
    return this.room;
  }

  /** Gives up on a room that has stopped answering, and joins again. */
  drop(room: Room): void {
    if (this.room !== room) return;
    this.release();
    // The SDK's `leave` only asks the server to close, and this one may never hear it.
    room.connection.close();
    this.setStatus("reconnecting");
    void this.retry();
  }

  close(reason: string): void {
    if (this.status === "closed") return;
    this.release();
    this.rejoining?.abort();
    this.reason = reason;
    this.setStatus("closed");
  }

  private release(): void {
    const { room } = this;
    this.room = undefined;
    clearInterval(this.pings);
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

  private async retry(): Promise<void> {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, MAX_RETRY_MS)) {
      await pause(this.reason ? HELD_RETRY_MS : wait);
      if (this.status === "closed") return;
      try {
        const room = await this.rejoin();
        if (this.status === "reconnecting") this.use(room);
        else discard(room);
        return;
      } catch (error) {
        const { code, message } = error as ServerError;
        if (isFinal(error as ServerError)) this.close(message);
        else this.explain(code === HELD ? message : "");
      }
    }
  }

  /** One try. The SDK puts no time limit on either its call or its socket. */
  private rejoin(): Promise<Room> {
    const rejoining = new AbortController();
    const { signal } = rejoining;
    this.rejoining = rejoining;
    const timer = setTimeout(() => rejoining.abort(), REJOIN_MS);
    return new Promise<Room>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      this.end
        .rejoin(signal)
        .then((room) => (signal.aborted ? discard(room) : resolve(room)), reject);
    }).finally(() => clearTimeout(timer));
  }
}

function discard(room: Room): void {
  room.reconnection.enabled = false;
  room.removeAllListeners();
  // Whatever is still on its way would make the SDK warn of a missing listener.
  room.onMessage("*", () => {});
  if (room.connection.isOpen) void room.leave();
}
