import { collectBets, passTurn } from "./betting.ts";
import { clearHand, takeAntes } from "./blinds.ts";
import type { Happening } from "./happenings.ts";
import { waitingFor } from "./moves.ts";
import { recordPositions } from "./positions.ts";
import { payPots } from "./pots.ts";
import { askNextToShow, show, yetToShow } from "./showdown.ts";
import { chipsOf, contenders, type Hand, type Table } from "./state.ts";

function deal(table: Table, hand: Hand): Happening[] {
  const antes = takeAntes(table, hand);
  const seats = hand.players.map(({ seat }) => seat);
  for (const seat of seats) table.secrets.hole[seat] = table.secrets.deck.splice(0, 2);
  recordPositions(table, hand);
  hand.phase = "preflop";
  passTurn(table, hand, hand.bigBlindSeat);
  return [...antes, { type: "dealt", seats }];
}

function dealStreet(table: Table, hand: Hand): Happening[] {
  const street = hand.phase === "preflop" ? "flop" : hand.phase === "flop" ? "turn" : "river";
  const cards = table.secrets.deck.splice(0, street === "flop" ? 3 : 1);
  hand.board.push(...cards);
  hand.phase = street;
  hand.aggressor = null;
  passTurn(table, hand, hand.button);
  if (hand.turn !== null) hand.stage = "open";
  return [{ type: "board", street, cards }];
}

/** What the dealer does between decisions. */
const STEPS = {
  /** Takes the antes and deals the hole cards. */
  deal,
  /** Ends a round of betting. */
  collect: collectBets,
  /** Turns up every hand, because no more betting is possible. */
  turnUp: (table, hand) => yetToShow(hand).map((player) => show(table, player)),
  /** Deals the flop, the turn or the river. */
  street: dealStreet,
  /** Begins the showdown. */
  showdown(table, hand) {
    hand.phase = "showdown";
    askNextToShow(table, hand);
    return [];
  },
  /** Shows the next hand, which its player may not muck. */
  show(table, hand) {
    const [next] = yetToShow(hand);
    const happenings = next ? [show(table, next)] : [];
    askNextToShow(table, hand);
    return happenings;
  },
  /** Pays the pots, and leaves the cards where they lie for people to look at. */
  pay: payPots,
  /** Ends the hand. */
  clear(table) {
    clearHand(table);
    return [];
  },
} satisfies Record<string, (table: Table, hand: Hand) => Happening[]>;

/** The name of something that the dealer does. */
export type Step = keyof typeof STEPS;

/** What `advance` would do, or null if there is no hand or somebody has a decision. */
export function nextStep(table: Table): Step | null {
  const { hand } = table;
  if (!hand || waitingFor(table).length > 0) return null;
  if (hand.phase === "blinds") return "deal";
  if (hand.stage === "paid") return "clear";
  if (hand.stage === "open") return "collect";

  const live = contenders(hand);
  const faceDown = yetToShow(hand).length > 0;
  if (live.length === 1) return "pay";
  if (hand.phase === "showdown") return faceDown ? "show" : "pay";
  if (faceDown && live.filter((player) => chipsOf(table, player) > 0).length < 2) return "turnUp";
  return hand.phase === "river" ? "showdown" : "street";
}

/** Takes the one step that `nextStep` names. Throws if it names none. */
export function advance(table: Table): Happening[] {
  const step = nextStep(table);
  if (!step || !table.hand) throw new Error("The table cannot advance: it is waiting for players");
  return STEPS[step](table, table.hand);
}
