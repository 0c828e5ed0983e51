import { spec, z } from "facedown";
import { dealerDescription, takeMeanings } from "./numero/description.ts";
import { events, level, phases, takeMoves } from "./numero/spec.ts";
import { NumeroState } from "./numero/state.ts";

export { faceOf } from "./numero/cards.ts";

/** The Numero solitaire. */
export const dealer = spec({
  id: "dealer",
  name: "Numero Dealer",
  description: dealerDescription,
  meanings: takeMeanings,
  state: NumeroState,
  seats: 1,
  phases,
  moves: takeMoves,
  events,
  rules: z.object({ level }),
});

/** The type of the game's spec, for `StateOf`, `EventOf` and their like. */
export type Dealer = typeof dealer;
