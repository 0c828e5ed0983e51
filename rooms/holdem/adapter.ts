// The only way to the Table. It keeps the Table in the state, and after each change copies to the
// state and the events what people may see of it.
import {
  type Context,
  int,
  type Offers,
  type PhaseOf,
  type SeatContext,
  type StateOf,
} from "facedown";
import { type Card, fullDeck } from "facedown/kits/cards";
import type { Holdem } from "../../schema/holdem.ts";
import * as dealer from "./table/index.ts";

type State = StateOf<Holdem>;

/** The steps that begin a phase or end the hand. They wait for the engine, which may pause first. */
const TURNING_POINTS: (dealer.Step | null)[] = ["deal", "street", "showdown", "clear", null];
const STREET_AFTER = { preflop: "flop", flop: "turn" } as const;

const tableIn = (state: State) => state.table as dealer.Table;

function publish(state: State): void {
  const table = tableIn(state);
  const { hand } = table;
  state.pot = dealer.potTotal(table);
  state.pots = dealer.pots(table);
  state.board = [...(hand?.board ?? [])];
  state.button = hand?.button ?? -1;
  state.smallBlindSeat = hand?.smallBlindSeat ?? -1;
  state.bigBlindSeat = hand?.bigBlindSeat ?? -1;
  state.active = dealer.waitingFor(table)[0] ?? state.active;
  for (const player of state.seats) {
    const part = hand?.players.find(({ seat }) => seat === player.seat);
    const { postBlind, call } = dealer.legalMoves(table, player.seat);
    // The stack of a seat outside the hand is the engine's: it may have been topped up since.
    if (part) player.chips = dealer.seatAt(table, player.seat).chips;
    player.hand = dealer.holeCards(table, player.seat);
    player.cardCount = player.hand.length;
    player.bet = part?.bet ?? 0;
    player.owes = (postBlind ?? call)?.amount ?? 0;
    player.dealtOut = hand !== null && !part && player.status === "playing";
    player.folded = part?.out ?? false;
    player.allIn = part !== undefined && player.chips === 0 && hand?.stage !== "paid";
    player.shown = part !== undefined && part.shown.length > 0;
  }
}

function report({ state, emit, reveal }: Context<Holdem>, happenings: dealer.Happening[]): void {
  const table = tableIn(state);
  happenings.forEach((happening, index) => {
    if (happening.type === "won") {
      const { amount, shares } = happening;
      emit("won", { pot: index, pots: happenings.length, amount, shares });
      for (const { seat, amount, best } of shares) {
        state.awards.push({ pot: index, seat, amount, kind: "", cards: [], ...best });
      }
      return;
    }
    const { type, ...fields } = happening;
    if ("cards" in happening) reveal(happening.cards);
    if ("amount" in happening && happening.type !== "returned" && happening.type !== "deadBlind") {
      Object.assign(fields, { allIn: dealer.seatAt(table, happening.seat).chips === 0 });
    }
    emit(type, fields);
    for (const seat of happening.type === "dealt" ? happening.seats : []) {
      emit("hole", { seat, cards: reveal(dealer.holeCards(table, seat), seat) }, seat);
    }
  });
}

/** One move can end the betting and then the hand, so this loops until the phase has no more. */
function runOn(context: Context<Holdem>): void {
  const table = tableIn(context.state);
  while (!TURNING_POINTS.includes(dealer.nextStep(table))) report(context, dealer.advance(table));
  publish(context.state);
}

/** Seats the players of this round with the stacks that they have now, and asks for the blinds. */
export function startHand({ state, rules, players, chance, version }: Context<Holdem>): void {
  state.table ??= dealer.createTable({ ...rules, seats: state.seats.length });
  const table = tableIn(state);
  for (const seat of dealer.takenSeats(table)) dealer.standUp(table, seat);
  for (const { seat, chips } of players) dealer.sitDown(table, seat, chips);
  // Version 1 moves the button on, and keeps no account of missed blinds.
  const button = version < 2 ? dealer.movingButton(table, dealer.takenSeats(table)) : undefined;
  dealer.startHand(table, chance.shuffle(fullDeck()), button);
  for (const { seat } of players) {
    const owesNothing = !dealer.waitingFor(table).includes(seat);
    if (owesNothing && isLate(state, seat)) dealer.setDues(table, seat, { late: false });
  }
  publish(state);
}

/** Tells the Table that a seat has a new player. */
export function onSit({ state, seat }: SeatContext<Holdem>): void {
  if (state.table) dealer.noteArrival(tableIn(state), seat);
}

/** Tells the Table that a seat's player has gone. */
export function onLeave({ state, seat, version }: SeatContext<Holdem>): void {
  if (state.table && version >= 2) dealer.noteLeaving(tableIn(state), seat);
}

/** Notes that a seat has let the time for a blind run out. */
export const markLate = (state: State, seat: number): void =>
  dealer.setDues(tableIn(state), seat, { late: true });

/** Whether a seat has done that, and still owes the blind. */
export const isLate = (state: State, seat: number): boolean =>
  dealer.duesOf(tableIn(state), seat).late;

/** Gives back the blinds of a hand that is not yet dealt. */
export function callOff(context: Context<Holdem>): void {
  const table = tableIn(context.state);
  report(context, dealer.callOff(table));
  for (const player of context.players) player.chips = dealer.seatAt(table, player.seat).chips;
  publish(context.state);
}

/** Takes the step that the Table waits at: it deals, begins the showdown or clears the cards. */
export function proceed(context: Context<Holdem>): void {
  report(context, dealer.advance(tableIn(context.state)));
  runOn(context);
}

/** Makes a move that was on offer, and all that follows from it in this phase. */
export function play(context: Context<Holdem>, seat: number, move: dealer.Move): void {
  const outcome = dealer.play(tableIn(context.state), seat, move);
  if (!outcome.ok) throw new Error(`The table refused a move that it offered: ${outcome.reason}`);
  report(context, outcome.happenings);
  runOn(context);
}

/** The seats that have a decision. */
export const waitingFor = (state: State): number[] => dealer.waitingFor(tableIn(state));

/** The Table's legal moves, as offers. */
export function offersTo(state: State, seat: number): Offers<Holdem> {
  const { raise, call, postBlind, ...plain } = dealer.legalMoves(tableIn(state), seat);
  return {
    ...plain,
    postBlind: postBlind !== undefined,
    call: call !== undefined,
    raise: raise && { to: int(raise.min, raise.max) },
  };
}

/** The phase that `proceed` would begin, or `blinds` once the hand is paid or called off. */
export function nextPhase(state: State): PhaseOf<Holdem> {
  const step = dealer.nextStep(tableIn(state));
  if (step === "deal") return "preflop";
  if (step === "showdown") return "showdown";
  if (step !== "street") return "blinds";
  return state.phase === "preflop" || state.phase === "flop" ? STREET_AFTER[state.phase] : "river";
}

/** The cards of this hand that are still to come. Secret. */
export const undealt = (state: State): Card[] => (state.table ? tableIn(state).secrets.deck : []);
