import { type Client, ClientState } from "@colyseus/core";
import { Bucket, pastLimit } from "../process/limits.ts";
import type { Services } from "../process/services.ts";
import { CLOSE } from "../protocol/messages.ts";
import { batchFrames } from "./batching.ts";

/** More than our longest refusal takes. */
const REPLY_BYTES = 256;

/** Removes a connection from its room, and closes its socket. */
export type Kick = (code: number, reason: string) => void;

/** One client of a room, held to the limits on what it sends and on what it leaves unread. */
export class Connection {
  client!: Client;
  /** While it is false, nothing is sent to the client, and its frames are ignored. */
  open = false;
  readonly messages: Bucket;
  /** Counts the messages that were refused as too fast. A client that empties it is closed. */
  readonly refusals: Bucket;
  /** What Colyseus holds for the client until it acknowledges its join. */
  private heldBytes = 0;
  /** Set once the client has joined. Reading it here is faster than going through the client. */
  private socket: { bufferedAmount?: number } | undefined = undefined;

  constructor(
    client: Client,
    readonly services: Services,
    readonly kick: Kick,
  ) {
    const { messagesPerSecond } = services.limits;
    this.messages = new Bucket(messagesPerSecond, messagesPerSecond * 2);
    this.refusals = new Bucket(messagesPerSecond, messagesPerSecond * 20);
    this.use(client);
  }

  /** Whether the client has yet to acknowledge its join. */
  get joining(): boolean {
    if (this.socket) return false;
    if (this.client.state !== ClientState.JOINED) return true;
    this.socket = this.client.ref as object;
    return false;
  }

  /** Opens the connection with a client that has joined or reconnected. */
  use(client: Client): void {
    batchFrames(client.ref);
    this.client = client;
    this.socket = undefined;
    this.heldBytes = 0;
    this.open = true;
  }

  /** Sends a frame, which must never be changed afterwards. */
  send(frame: Uint8Array): void {
    if (this.makeRoom(frame.length)) this.client.enqueueRaw(frame);
  }

  /** Counts a reply that Colyseus will send by itself. Gives false if the client may not have it. */
  expectReply(): boolean {
    return this.makeRoom(REPLY_BYTES);
  }

  /** Closes a connection that is far past a limit. */
  expel(limit: "sendQueueBytes" | "messagesPerSecond"): void {
    this.open = false;
    const reason = pastLimit(this.services.limits, limit, "Closed").message;
    // It waits, because we may be in the middle of sending a step to the others.
    queueMicrotask(() => this.kick(CLOSE.pastLimit, reason));
  }

  /** Says whether more bytes may be sent. A client that has stopped reading is expelled. */
  private makeRoom(bytes: number): boolean {
    if (!this.open) return false;
    const { joining } = this;
    const unread = joining ? this.heldBytes : (this.socket?.bufferedAmount ?? 0);
    if (unread > this.services.limits.sendQueueBytes) this.expel("sendQueueBytes");
    else if (joining) this.heldBytes += bytes;
    return this.open;
  }
}
