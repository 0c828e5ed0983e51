import type { EventOf, StateOf } from "facedown";
import type { Holdem } from "../../../schema/holdem.ts";

type State = StateOf<Holdem>;

/** Someone at the table, as plain data. */
export type Sitter = State["seats"][number];

const NO_CARDS = { cardCount: 0, bet: 0, folded: false, allIn: false, shown: false };

function clear(state: State): void {
  Object.assign(state, { pot: 0, pots: [], board: [], awards: [] });
  Object.assign(state, { button: -1, smallBlindSeat: -1, bigBlindSeat: -1 });
  for (const player of state.seats) Object.assign(player, NO_CARDS, { hand: [] });
}

/** Moves chips from a stack to the pot, or back if the amount is negative. */
function put(state: State, player: Sitter, amount: number): void {
  player.chips -= amount;
  player.allIn = player.chips === 0;
  state.pot += amount;
}

/** Changes what the table shows as one event did. */
export function advance(state: State, event: EventOf<Holdem>, after: State): void {
  const at = (seat: number) => state.seats[seat] as Sitter;
  switch (event.type) {
    case "newHand": {
      const { phase, round, button, smallBlindSeat, bigBlindSeat } = after;
      state.seats = structuredClone(after.seats);
      clear(state);
      Object.assign(state, { phase, round, button, smallBlindSeat, bigBlindSeat });
      for (const { seat, chips } of event.players) at(seat).chips = chips;
      break;
    }
    case "dealtOut":
      Object.assign(state, { button: after.button, smallBlindSeat: after.smallBlindSeat });
      at(event.seat).dealtOut = true;
      break;
    case "ante":
    case "deadBlind":
      put(state, at(event.seat), event.amount);
      break;
    case "smallBlind":
    case "bigBlind":
    case "extraBlind":
    case "call":
    case "bet":
    case "raise":
    case "returned": {
      const amount = event.type === "returned" ? -event.amount : event.amount;
      put(state, at(event.seat), amount);
      at(event.seat).bet += amount;
      break;
    }
    case "dealt":
      state.phase = "preflop";
      for (const seat of event.seats) {
        // `hole` comes next, and the viewer's cards should not be dealt twice.
        const { hand, shown } = after.seats[seat] as Sitter;
        Object.assign(at(seat), { cardCount: 2, hand: shown ? [] : hand });
      }
      break;
    case "hole":
      at(event.seat).hand = event.cards;
      break;
    case "fold":
    case "muck":
      Object.assign(at(event.seat), { folded: true, hand: [], cardCount: 0 });
      break;
    case "collected":
      for (const player of state.seats) player.bet = 0;
      state.pots = after.pots;
      break;
    case "board":
      state.phase = event.street;
      state.board.push(...event.cards);
      break;
    case "show":
      Object.assign(at(event.seat), { shown: true, hand: event.cards });
      break;
    case "won":
      state.pot -= event.amount;
      state.pots = [];
      for (const player of state.seats) player.allIn = false;
      for (const { seat, amount, best } of event.shares) {
        at(seat).chips += amount;
        state.awards.push({ pot: event.pot, seat, amount, kind: "", cards: [], ...best });
      }
      break;
    case "roundOver":
      clear(state);
      break;
  }
}
