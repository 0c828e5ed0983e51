import type { Card, HandKind } from "facedown/kits/cards";
import type { Street } from "./state.ts";

/** One winner's part of a pot. */
export interface Share {
  seat: number;
  amount: number;
  /** The winning five cards, or null if the winner did not have to show. */
  best: { kind: HandKind; cards: Card[] } | null;
}

/**
 * Something that everyone at the table saw, so it never holds a hidden card. An `amount` is what
 * moved just then; `to` is the player's total for the street.
 */
export type Happening =
  | { type: "ante" | "smallBlind" | "bigBlind" | "call"; seat: number; amount: number }
  | { type: "extraBlind" | "deadBlind"; seat: number; amount: number }
  | { type: "bet" | "raise"; seat: number; amount: number; to: number }
  | { type: "fold" | "check" | "muck" | "dealtOut"; seat: number }
  | { type: "show"; seat: number; cards: Card[] }
  | { type: "dealt"; seats: number[] }
  | { type: "returned"; seat: number; amount: number }
  | { type: "collected"; pot: number }
  | { type: "board"; street: Exclude<Street, "preflop">; cards: Card[] }
  | { type: "won"; amount: number; shares: Share[] };
