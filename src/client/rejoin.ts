import type { Room, SeatReservation } from "@colyseus/sdk";
import { backOff } from "./back-off.ts";

/** The two halves of a join, and what becomes of it. */
export interface Rejoining {
  reserve(signal: AbortSignal): Promise<SeatReservation>;
  connect(reservation: SeatReservation): Promise<Room>;
  /** Gets the room of the first try that succeeds. */
  joined(room: Room): void;
  /** Hears why a try failed. It may give the time to wait before the next. */
  failed(error: unknown): number | undefined;
  /** Hears of a socket that was given up on. It may yet arrive, and take the seat for a moment. */
  strayed(): void;
}

const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 2000;
/** A try that has had no answer for this long gets company. */
const PATIENCE_MS = 5000;
/** Longer than any reservation lasts. */
export const MAX_JOIN_MS = 150_000;

/** Stops listening to a room, and leaves it. */
export function discard(room: Room): void {
  room.reconnection.enabled = false;
  room.removeAllListeners();
  // Whatever is still on its way would make the SDK warn of a missing listener.
  room.onMessage("*", () => {});
  if (room.connection.isOpen) void room.leave();
}

/**
 * Tries to join until it succeeds, and returns how to stop. A lost request and a busy server look
 * the same, so one unanswered try is left to run while others are made beside it.
 */
export function rejoin(how: Rejoining): () => void {
  const tries = new Set<AbortController>();
  const stopping = new AbortController();
  let wait = FIRST_RETRY_MS;
  let asked: number | undefined;

  function stop(): void {
    stopping.abort();
    for (const each of tries) each.abort();
  }

  async function join({ signal }: AbortController): Promise<Room> {
    const reservation = await how.reserve(signal);
    signal.throwIfAborted();
    signal.addEventListener("abort", how.strayed);
    return how.connect(reservation);
  }

  /** Resolves when it is time for the next try. */
  function tryOnce(): Promise<void> {
    const attempt = new AbortController();
    const { signal } = attempt;
    const limit = setTimeout(() => attempt.abort(), tries.size > 0 ? PATIENCE_MS : MAX_JOIN_MS);
    tries.add(attempt);
    return new Promise((next) => {
      const patience = setTimeout(next, PATIENCE_MS);
      function end(): void {
        clearTimeout(limit);
        clearTimeout(patience);
        tries.delete(attempt);
        next();
      }
      signal.addEventListener("abort", end);
      join(attempt).then(
        (room) => {
          if (signal.aborted) return discard(room);
          end();
          stop();
          how.joined(room);
        },
        (error) => {
          end();
          if (!signal.aborted) asked = how.failed(error);
        },
      );
    });
  }

  void (async () => {
    while (!stopping.signal.aborted) {
      await backOff(asked ?? wait, stopping.signal);
      wait = Math.min(wait * 2, MAX_RETRY_MS);
      if (!stopping.signal.aborted) await tryOnce();
    }
  })();
  return stop;
}
