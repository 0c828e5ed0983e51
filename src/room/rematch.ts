import { matchMaker, type Room } from "@colyseus/core";
import { NOT_SEATED } from "../engine/inputs.ts";
import { type Refusal, refuse } from "../engine/refusal.ts";
import type { Connection } from "./connection.ts";
import type { Opening } from "./match-room.ts";
import type { Rematch } from "./protocol.ts";
import type { Parts } from "./tenancy.ts";

/** Creates the match that follows one that is over, and tells the other players of it. */
async function open(room: Room, { journal, audience }: Parts, seat: number): Promise<Rematch> {
  const { match, binding } = journal;
  const bots = match.state.seats.filter(({ kind }) => kind === "bot").length;
  const terms = { ...match.terms, bots };
  const hosting = { ...binding.hosting, private: true };
  const opening: Opening = { facedown: { create: { terms, hosting, join: {}, named: [] } } };
  const { roomId } = await matchMaker.createRoom(room.roomName, opening);
  const rematch = { id: roomId, seat };
  // A private match's id is its invitation, so spectators are not told.
  for (const other of audience.connections.values()) {
    if (other.online && other.seat !== null && other.seat !== seat)
      other.client.send("rematch", rematch);
  }
  return rematch;
}

/** How a room answers `rematch`. Every player who asks is given the same new match. */
export function rematches(room: Room, parts: Parts) {
  let opened: Promise<Rematch> | undefined;
  return async ({ seat }: Connection): Promise<Rematch | Refusal> => {
    if (seat === null) return NOT_SEATED;
    if (!parts.journal.match.state.over) return refuse("unknown-move", "The match is not over.");
    opened ??= open(room, parts, seat).catch((error) => {
      opened = undefined;
      throw error;
    });
    return opened;
  };
}
