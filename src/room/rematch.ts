import { NOT_SEATED } from "../engine/inputs.ts";
import { type Refusal, refuse } from "../engine/refusal.ts";
import type { Rematch } from "../protocol/messages.ts";
import type { Runner } from "../runner/runner.ts";
import type { Broadcaster } from "./broadcaster.ts";
import type { MatchConnection } from "./connections.ts";
import { theHost } from "./host.ts";

/** Makes a room's handler for `rematch`. Every player who asks is given the same new match. */
export function rematchHandler(runner: Runner, broadcaster: Broadcaster) {
  let created: Promise<Rematch> | undefined;

  async function create(seat: number): Promise<Rematch> {
    const { hosted, match, heading } = runner;
    const bots = match.state.seats.filter(({ kind }) => kind === "bot").length;
    const hosting = { ...heading.hosting, private: true };
    const { id } = await theHost().runtime.create(hosted, { ...match.terms, bots }, hosting);
    // A private match's id is its invitation, so spectators are not told.
    const isOtherPlayer = ({ attachment }: MatchConnection) =>
      attachment.seat !== null && attachment.seat !== seat;
    broadcaster.tell("rematch", { id, seat }, isOtherPlayer);
    return { id, seat };
  }

  return async ({ attachment: { seat } }: MatchConnection): Promise<Rematch | Refusal> => {
    if (seat === null) return NOT_SEATED;
    if (!runner.match.state.over) return refuse("unknown-move", "The match is not over.");
    created ??= create(seat).catch((error) => {
      created = undefined;
      throw error;
    });
    return created;
  };
}
