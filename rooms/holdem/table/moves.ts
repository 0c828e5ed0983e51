import { passTurn, priceToCall, type RaiseRange, raiseRange, raiseTo } from "./betting.ts";
import { blindDue, postBlind } from "./blinds.ts";
import type { Happening } from "./happenings.ts";
import { dealOut } from "./positions.ts";
import { askNextToShow, show } from "./showdown.ts";
import { discard, type Hand, type Player, putIn, setDues, type Table } from "./state.ts";

/** A player's decision. A first bet is a `raise` too, and `to` is the total for the street. */
export type Move =
  | { type: "postBlind" | "waitForBlind" | "fold" | "check" | "call" | "show" | "muck" }
  | { type: "raise"; to: number };

/** The moves that a seat may make now, by name. An `amount` is what the move would add. */
export interface LegalMoves {
  postBlind?: { amount: number };
  waitForBlind?: true;
  fold?: true;
  check?: true;
  call?: { amount: number };
  raise?: RaiseRange;
  show?: true;
  muck?: true;
}

/** What a move did, or a sentence that tells its player why it was refused. */
export type Outcome = { ok: true; happenings: Happening[] } | { ok: false; reason: string };

/** The one statement of what is legal: `play` accepts these moves and no others. */
export function legalMoves(table: Table, seat: number): LegalMoves {
  const { hand } = table;
  const player = hand?.players.find((other) => other.seat === seat);
  if (!hand || !player) return {};
  const blind = blindDue(table, hand, player);
  if (blind > 0)
    return { postBlind: { amount: blind }, ...(player.entry && { waitForBlind: true }) };
  if (hand.turn !== seat) return {};
  if (hand.phase === "showdown") return { show: true, muck: true };

  const amount = priceToCall(table, hand, player);
  const raise = raiseRange(table, hand, player);
  return {
    fold: true,
    ...(amount === 0 ? { check: true } : { call: { amount } }),
    ...(typeof raise === "string" ? {} : { raise }),
  };
}

/** The seats that have a decision: all who owe a blind, and at most one after that. */
export function waitingFor(table: Table): number[] {
  const { hand } = table;
  if (!hand) return [];
  return hand.players
    .filter((player) => player.seat === hand.turn || blindDue(table, hand, player) > 0)
    .map(({ seat }) => seat);
}

function objection(table: Table, hand: Hand, player: Player, move: Move): string | null {
  const legal = legalMoves(table, player.seat);
  const names = Object.keys(legal);
  if (names.length === 0) return "It is not your turn.";
  if (move.type === "raise" && legal.fold) {
    const range = raiseRange(table, hand, player);
    if (typeof range === "string") return range;
    if (!Number.isInteger(move.to)) return "A raise is a whole number of chips.";
    if (move.to < range.min) return `The least you can raise to is ${range.min}.`;
    if (move.to > range.max) return `The most you can raise to is ${range.max}.`;
  }
  if (names.includes(move.type)) return null;
  if (legal.postBlind) return "Post your blind first.";
  return `You can only ${names.slice(0, -1).join(", ")} or ${names.at(-1)} now.`;
}

function carryOut(table: Table, hand: Hand, player: Player, move: Move): Happening | Happening[] {
  const { seat } = player;
  switch (move.type) {
    case "postBlind":
      return postBlind(table, hand, player);
    case "waitForBlind":
      setDues(table, seat, { waits: true });
      dealOut(hand, seat);
      return { type: "dealtOut", seat };
    case "call": {
      const amount = priceToCall(table, hand, player);
      putIn(table, player, amount);
      return { type: "call", seat, amount };
    }
    case "raise":
      return raiseTo(table, hand, player, move.to);
    case "check":
      return { type: "check", seat };
    case "show":
      return show(table, player);
    case "fold":
    case "muck":
      discard(table, player);
      return { type: move.type, seat };
  }
}

/** Makes one move and nothing more: `advance` does what follows. A refusal changes nothing. */
export function play(table: Table, seat: number, move: Move): Outcome {
  const { hand } = table;
  const player = hand?.players.find((other) => other.seat === seat);
  if (!hand || !player) return { ok: false, reason: "You are not in a hand." };
  const reason = objection(table, hand, player, move);
  if (reason !== null) return { ok: false, reason };

  const happenings = [carryOut(table, hand, player, move)].flat();
  if (hand.phase === "showdown") {
    askNextToShow(table, hand);
  } else if (hand.phase !== "blinds") {
    player.actedAt = hand.toMatch;
    passTurn(table, hand, seat);
  }
  return { ok: true, happenings };
}
