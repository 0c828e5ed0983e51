import { spec, z } from "facedown";
import { arenaDescription, meanings } from "./numero/description.ts";
import { events, level, moves, phases } from "./numero/spec.ts";
import { NumeroState } from "./numero/state.ts";

export { faceOf } from "./numero/cards.ts";

/** Numero for two to four players. */
export const arena = spec({
  id: "arena",
  name: "Numero Arena",
  description: arenaDescription,
  meanings,
  state: NumeroState,
  seats: { min: 2, max: 4 },
  phases,
  moves,
  events,
  rules: z.object({
    level,
    rounds: z.int().min(1).max(20).default(3).describe("Rounds to play"),
    stake: z.int().min(0).max(1_000_000).default(0).describe("Chips that each player puts up"),
  }),
});

/** The type of the game's spec, for `StateOf`, `EventOf` and their like. */
export type Arena = typeof arena;
