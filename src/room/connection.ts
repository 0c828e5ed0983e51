import { type Client, ClientState, type Deferred } from "@colyseus/core";
import type { Receipt } from "../bank/entry.ts";
import type { User } from "../engine/input.ts";
import type { Offer } from "../engine/offers.ts";
import type { Viewer } from "../state/classes.ts";
import type { Mirror } from "../state/mirror.ts";
import { Bucket, type Limits } from "./limits.ts";

/** What we read of a `ws` socket. Another transport may have neither. */
interface Socket {
  bufferedAmount?: number;
  /** Our own server's sockets gather their frames by themselves. */
  flush?: unknown;
  _socket?: { cork(): void; uncork(): void };
}

/** More than our longest refusal takes. */
const REPLY_BYTES = 256;

const corked: Connection[] = [];

function uncorkAll(): void {
  for (const connection of corked.splice(0)) connection.uncork();
}

/** One client's place in a room. It outlives a drop, until the client can no longer reconnect. */
export class Connection {
  client!: Client;
  readonly user: User;
  /** The seat that it sees from and moves for. */
  seat: Viewer;
  /** Its own record of what its client holds. Spectators share one instead. */
  readonly mirror: Mirror | undefined;
  readonly messages: Bucket;
  /** Messages that were refused as too fast. A client that runs this out is closed. */
  readonly refusals: Bucket;
  online = false;
  /** While it is dropped: its chance to reconnect. */
  reconnection: Deferred<Client> | undefined = undefined;
  /** The actions that it was last told of. */
  actions: Offer[] = [];
  /** The step of its last stored request, until it has repeated that once. */
  repeatable: number | undefined = undefined;
  /** A receipt that it has yet to be sent. */
  receipt: Receipt | undefined = undefined;
  /** Kept from joining until the client asks for it. Later patches queue up behind it. */
  fullState: Uint8Array | undefined = undefined;
  private heldBytes = 0;
  /** Once the client has joined. It is kept here since a Colyseus client is slow to look into. */
  private socket: Socket | undefined = undefined;
  private corkedSocket: Socket["_socket"] = undefined;

  constructor(
    client: Client,
    user: User,
    seat: Viewer,
    mirror: Mirror | undefined,
    limits: Limits,
  ) {
    this.attach(client);
    this.user = user;
    this.seat = seat;
    this.mirror = mirror;
    this.messages = new Bucket(limits.messagesPerSecond, limits.messagesPerSecond * 2);
    this.refusals = new Bucket(limits.messagesPerSecond, limits.messagesPerSecond * 20);
  }

  /** Whether the client has yet to acknowledge its join. Colyseus holds its frames until then. */
  get joining(): boolean {
    if (this.socket) return false;
    if (this.client.state !== ClientState.JOINED) return true;
    this.socket = this.client.ref as Socket;
    return false;
  }

  /** How many bytes the client has been sent and has not taken. */
  get backlog(): number {
    return this.joining ? this.heldBytes : (this.socket?.bufferedAmount ?? 0);
  }

  /** Takes up a client that has joined or come back. */
  attach(client: Client): void {
    this.client = client;
    this.socket = undefined;
    this.heldBytes = 0;
  }

  /** Counts a reply that Colyseus will hold, and that does not go through `send`. */
  expectReply(): void {
    if (this.joining) this.heldBytes += REPLY_BYTES;
  }

  /** Hands the full state over, once. */
  takeFullState(): Uint8Array | undefined {
    const { fullState } = this;
    this.fullState = undefined;
    return fullState;
  }

  /** Sends a frame, which must never be changed afterwards. */
  send(frame: Uint8Array): void {
    if (this.joining) this.heldBytes += frame.length;
    else if (!this.socket?.flush) this.cork();
    this.client.enqueueRaw(frame);
  }

  /** Lets out what was sent since the socket was corked. */
  uncork(): void {
    this.corkedSocket?.uncork();
    this.corkedSocket = undefined;
  }

  /** Holds frames until the promises now under way have run: patch, update and reply go as one. */
  private cork(): void {
    if (this.corkedSocket) return;
    this.corkedSocket = this.socket?._socket;
    this.corkedSocket?.cork();
    if (corked.push(this) === 1) process.nextTick(uncorkAll);
  }
}
