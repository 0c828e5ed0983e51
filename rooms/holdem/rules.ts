import { type Context, defineGame, type Phase, type Reading, type SeatContext } from "facedown";
import { buyInRange, type Holdem, holdem } from "../../schema/holdem.ts";
import * as table from "./adapter.ts";
import { isBeaten } from "./beaten.ts";

/** How long people get to take something in, in milliseconds. */
const PAUSES = { calledOff: 1000, runOut: 1500, uncontested: 1500, showdown: 4500 };

const move =
  (type: "postBlind" | "waitForBlind" | "fold" | "check" | "call" | "show" | "muck") =>
  (context: SeatContext<Holdem>) =>
    table.play(context, context.seat, { type });

/** In every phase, the Table says who is asked, what they may do and what comes next. */
const askTheTable: Phase<Holdem> = {
  who: ({ state }) => table.waitingFor(state),
  offers: ({ state, seat }) => table.offersTo(state, seat),
  next: ({ state }) => table.nextPhase(state),
};

const blinds: Phase<Holdem> = {
  ...askTheTable,
  enter(context) {
    const { state, rules, players, emit } = context;
    for (const player of players) player.startedWith = player.chips;
    table.startHand(context);
    emit("newHand", {
      round: state.round,
      button: state.button,
      players: players
        .filter(({ dealtOut }) => !dealtOut)
        .map(({ seat, name, chips }) => ({ seat, name, chips })),
    });
    for (const seat of [state.smallBlindSeat, state.bigBlindSeat, ...table.waitingFor(state)]) {
      if (!table.waitingFor(state).includes(seat)) continue;
      // Someone who is back after keeping the table waiting is not asked again, so cannot stall it.
      if (rules.autoBlinds || table.isLate(state, seat))
        table.play(context, seat, { type: "postBlind" });
    }
  },
  moves: { postBlind: move("postBlind"), waitForBlind: move("waitForBlind") },
  timeout(context) {
    const { state, seat, version, forgiven } = context;
    const mayWait = table.offersTo(state, seat).waitForBlind;
    if (forgiven) return mayWait ? { name: "waitForBlind" } : { name: "postBlind" };
    if (version >= 2) table.markLate(state, seat);
    if (mayWait) {
      context.sitOut(seat);
      return { name: "waitForBlind" };
    }
    context.emit("calledOff", { seat });
    table.callOff(context);
    context.sitOut(seat);
    return null;
  },
  pause: ({ state }) => (table.nextPhase(state) === "blinds" ? PAUSES.calledOff : 0),
  exit({ state, endRound }) {
    // A new round, so that the hand is formed again from everyone who is ready by then.
    if (table.nextPhase(state) === "blinds") endRound({ reason: "called-off" });
  },
};

function pause({ state }: Reading<Holdem>): number {
  const faceUp = state.seats.some(({ shown }) => shown);
  if (state.awards.length > 0) return faceUp ? PAUSES.showdown : PAUSES.uncontested;
  return faceUp ? PAUSES.runOut : 0;
}

function endHandIfPaid(context: Context<Holdem>): void {
  const { state } = context;
  if (state.awards.length === 0) return;
  const winners = state.awards.map(({ seat }) => seat);
  state.awards = [];
  table.proceed(context);
  context.endRound({ winners });
}

const afterTheDeal = { ...askTheTable, enter: table.proceed, pause, exit: endHandIfPaid };

const betting: Phase<Holdem> = {
  ...afterTheDeal,
  moves: {
    fold: move("fold"),
    check: move("check"),
    call: move("call"),
    raise: (context, { to }) => table.play(context, context.seat, { type: "raise", to }),
  },
  timeout: ({ player }) => ({ name: player.owes === 0 ? "check" : "fold" }),
};

const showdown: Phase<Holdem> = {
  ...afterTheDeal,
  moves: { show: move("show"), muck: move("muck") },
  // Someone who is not there neither gives up a pot nor shows a losing hand.
  timeout: ({ state, player, reveal }) => ({
    name: reveal(isBeaten(state, player)) ? "muck" : "show",
  }),
};

/** No-limit Texas hold'em. */
export const game = defineGame(holdem, {
  version: 2,
  phases: { blinds, preflop: betting, flop: betting, turn: betting, river: betting, showdown },
  clock: { turnSeconds: 30, bankSeconds: 60 },
  buyIn: buyInRange,
  onSit: table.onSit,
  onLeave: table.onLeave,
  invariants: {
    "chips are conserved": ({ state, players }) =>
      players.reduce((lost, { startedWith, chips }) => lost + startedWith - chips, 0) === state.pot,
    "the pot is the bets and the pots": ({ state: { seats, pots, pot } }) =>
      seats.reduce((sum, { bet }) => sum + bet, 0) +
        pots.reduce((sum, { amount }) => sum + amount, 0) ===
      pot,
    "cards are distinct"({ state }) {
      const held = state.seats.flatMap(({ hand }) => hand);
      const cards = [...held, ...state.board, ...table.undealt(state)];
      return new Set(cards).size === cards.length;
    },
  },
});
