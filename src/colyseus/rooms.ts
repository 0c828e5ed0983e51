import { setTimeout as sleep } from "node:timers/promises";
import {
  type AuthContext,
  type Client,
  type IRoomCache,
  matchMaker,
  Room,
  RoomInternalState,
  type Serializer,
} from "@colyseus/core";

/** The private parts of a Colyseus room that we use. Tests pin each, so that an upgrade shows. */
interface Internals {
  _listing: IRoomCache;
  _internalState: number;
  _reservedSeats: Record<string, [options: unknown] | undefined>;
  _reservedSeatTimeouts: Record<string, NodeJS.Timeout>;
  _onMessage(client: Client, frame: Buffer): void;
  _onJoin(client: Client, context: AuthContext, ...rest: unknown[]): Promise<void>;
  onMessage(...typeAndHandler: unknown[]): () => void;
  onMessageEvents: { events: Record<string, unknown[] | undefined> };
}

/** Puts a check before every frame that rooms of a class receive. `pass` hands the frame on. */
export function interceptFrames<R extends Room>(
  prototype: R,
  intercept: (room: R, client: Client, frame: Buffer, pass: () => void) => void,
): void {
  (prototype as unknown as Internals)._onMessage = function (client, frame) {
    // Looked up each time, since Colyseus's latency simulation and its test kit replace it.
    const pass = () =>
      (Room.prototype as unknown as Internals)._onMessage.call(this, client, frame);
    intercept(this as unknown as R, client, frame, pass);
  };
}

const arrivals = new WeakMap<Client, { context: AuthContext; options: unknown }>();

/** A joining client's request and options. A subclass's hooks may not pass them on to ours. */
export const arrivalOf = (client: Client) => arrivals.get(client);

/**
 * Records `arrivalOf`, and reports when each join begins. The function that `began` gives is called
 * when the join has ended, however it did: Colyseus has no hook for one that is refused.
 */
export function watchJoins<R extends Room>(
  prototype: R,
  began: (room: R, client: Client) => () => void,
): void {
  (prototype as unknown as Internals)._onJoin = function (client, context, ...rest) {
    arrivals.set(client, { context, options: this._reservedSeats[client.sessionId]?.[0] });
    const ended = began(this as unknown as R, client);
    return (Room.prototype as unknown as Internals)._onJoin
      .call(this, client, context, ...rest)
      .finally(() => arrivals.delete(client) && ended());
  };
}

/** Reports each async handler that rejects. For a plain message, that would end the process. */
export function noticeFailedHandlers<R extends Room>(
  prototype: R,
  failed: (room: R, error: unknown) => void,
): void {
  (prototype as unknown as Internals).onMessage = function (...given) {
    const handler = given.pop() as (...received: unknown[]) => unknown;
    const watched = (...received: unknown[]) => {
      const answer = handler(...received);
      if (answer instanceof Promise) answer.catch((error) => failed(this as unknown as R, error));
      return answer;
    };
    return (Room.prototype as unknown as Internals).onMessage.call(this, ...given, watched);
  };
}

/** Whether a room has a handler that Colyseus would give a message or a request to. */
export function hasHandler(room: Room, type: string, isRequest: boolean): boolean {
  const { events } = (room as unknown as Internals).onMessageEvents;
  if (isRequest) return type !== "*" && Boolean(events[type]?.length);
  return Boolean(events[type] ?? events["*"]);
}

/** Leaves a room with no timer. Merely turning patches off would start a 60 Hz clock instead. */
export function stopTimers(room: Room): void {
  room.setTimestep(() => {}, 2 ** 30);
  room.patchRate = null;
  room.setTimestep(undefined);
}

/** A serializer that stock clients take for Schema's own. The room sends its patches itself. */
export function schemaSerializer(
  handshake: Uint8Array,
  fullState: (client: Client) => Uint8Array | undefined,
): Serializer<object> {
  return {
    id: "schema",
    reset() {},
    handshake: () => handshake,
    getFullState: (client) => (client && fullState(client)) ?? new Uint8Array(),
    applyPatches: () => false,
  };
}

const READ_THROUGH: ProxyHandler<{ read(): object }> = {
  get: ({ read }, key) => Reflect.get(read(), key),
  has: ({ read }, key) => key in read(),
  ownKeys: ({ read }) => Reflect.ownKeys(read()),
  getOwnPropertyDescriptor: ({ read }, key) => Reflect.getOwnPropertyDescriptor(read(), key),
  set: () => false,
};

/** An object that is computed only when a field is read. Colyseus gets `state` on each patch. */
export function readOnly<T extends object>(read: () => T): T {
  return new Proxy({ read }, READ_THROUGH) as unknown as T;
}

/** Asks a room, on any process, for its listing, which has its address. Rejects if none answers. */
export const listingOf = (id: string): Promise<IRoomCache> =>
  matchMaker.remoteRoomCall<Internals>(id, "_listing");

/** Closes a room at once, so that another can take its id. */
export async function closeRoom(room: Room, code: number): Promise<void> {
  const internals = room as unknown as Internals;
  // Colyseus would keep a room for ever if it closed while still waiting for Redis to list it.
  while (matchMaker.getLocalRoomById(room.roomId) !== room) {
    if (internals._internalState === RoomInternalState.DISPOSING) return;
    await sleep(50, undefined, { ref: false });
  }
  // Colyseus would also keep it until each reservation has expired.
  for (const [session, timer] of Object.entries(internals._reservedSeatTimeouts)) {
    clearTimeout(timer);
    delete internals._reservedSeatTimeouts[session];
    delete internals._reservedSeats[session];
  }
  await room.disconnect(code);
}
