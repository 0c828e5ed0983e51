import { getMessageBytes, Protocol } from "@colyseus/core";
import { eventsFor } from "../engine/events.ts";
import type { Viewer } from "../state/classes.ts";
import type { Scene } from "../store/timeline.ts";
import type { Update } from "./protocol.ts";

/** The `update` of a step for one viewer. `wall` turns the match's time into epoch milliseconds. */
export function updateFor(
  { match, step }: Scene,
  seat: Viewer,
  wall: (time: number) => number,
): Update {
  const epoch = (deadline: number | null = null) => (deadline === null ? null : wall(deadline));
  const { waiting } = match;
  const turn = seat === null ? null : match.turn(seat);
  const update: Update = {
    step: match.state.step,
    seat,
    events: eventsFor(step?.events ?? [], seat) as Update["events"],
    waiting,
    turn: turn && { id: turn.id, offers: turn.offers, deadline: epoch(turn.deadline) },
  };
  if (match.terms.turnSeconds > 0) {
    update.deadlines = waiting.map((other) => epoch(match.turn(other)?.deadline));
  }
  const chosen = seat === null ? null : match.chosen(seat);
  if (chosen) update.chosen = chosen;
  return update;
}

/** A message as the bytes of a frame. */
export const messageFrame = (type: string, message: unknown): Uint8Array =>
  getMessageBytes.raw(Protocol.ROOM_DATA, type, message);

/** State operations as a frame. It is a copy, so it can wait in a queue while others are written. */
export function stateFrame(code: number, operations: Uint8Array): Uint8Array {
  const frame = Buffer.allocUnsafe(operations.length + 1);
  frame[0] = code;
  frame.set(operations, 1);
  return frame;
}

/** A patch as a frame, or nothing if it is empty. */
export const patchFrame = (operations: Uint8Array): Uint8Array | undefined =>
  operations.length > 0 ? stateFrame(Protocol.ROOM_STATE_PATCH, operations) : undefined;
