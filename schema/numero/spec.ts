import { args, type Plain, type Spec, z } from "facedown";
import type { Card } from "./cards.ts";
import type { Pile, WildPlay } from "./centre.ts";
import type { NumeroState } from "./state.ts";

/** What a whole turn did. All of it is public but `drawn`. */
export interface Played {
  play: "take" | "build" | "discard" | "discardHand" | "pass";
  wilds: WildPlay[];
  /** The number card, or a whole hand of wild cards; none for a pass. */
  cards: Card[];
  /** A take's groups, or the one group that was built on. */
  groups: Pile[][];
  cleared: boolean;
  drawn: Card[];
  /** The centre, if this turn ended the round and it went to whoever took last. */
  swept: Card[];
}

/** The phases of a round. */
export const phases = ["deal", "play", "score"] as const;

/** The picks of a take. A pile is named by its index in the centre. */
export const takeMoves = {
  wild: args<{ card: Card; pile: number }>(),
  take: args<{ card: Card }>(),
  pile: args<{ pile: number }>(),
  finish: {},
  cancel: {},
};

/** Every pick. */
export const moves = {
  ...takeMoves,
  build: args<{ card: Card }>(),
  discard: args<{ card: Card }>(),
  discardHand: {},
  pass: {},
};

/** What happens at the table. Picks send nothing until they make a whole turn. */
export const events = {
  dealt: args<{ round: number; leader: number; centre: Card[] }>(),
  /** `targets` has the value of each wild card's pile before it, and `drawn` is for `seat` alone. */
  played: args<
    Omit<Played, "drawn" | "swept"> & { seat: number; targets: number[]; drawn?: Card[] }
  >(),
  wentOut: args<{ seat: number }>(),
  swept: args<{ seat: number; cards: Card[] }>(),
};

/** The option that chooses the pack. */
export const level = z
  .int()
  .min(1)
  .max(4)
  .default(1)
  .describe("Wild cards: 1 none, 2 subtract, 3 also multiply and divide, 4 all");

/** What the specs of `arena` and `dealer` have in common. */
export type Numero = Spec<{
  state: Plain<NumeroState>;
  phase: (typeof phases)[number];
  moves: typeof moves;
  actions: Record<never, never>;
  events: typeof events;
  rules: { level: number };
}>;
