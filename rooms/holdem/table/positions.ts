import { clockwise, duesOf, type Hand, noDues, setDues, type Table } from "./state.ts";

/** Where the button and the blinds are in one hand. */
export type Positions = Pick<Hand, "button" | "smallBlindSeat" | "bigBlindSeat" | "smallBlindSpot">;

const seatAfter = (seats: number[], seat: number): number =>
  seats.find((other) => other > seat) ?? Math.min(...seats);

const seatBefore = (seats: number[], seat: number): number =>
  seats.findLast((other) => other < seat) ?? Math.max(...seats);

/** Whether a seat comes after `from` and before `to`, going clockwise. */
const isBetween = (seat: number, from: number, to: number): boolean =>
  from < to ? from < seat && seat < to : from < seat || seat < to;

/** The blinds that follow a given button. */
export function fromButton(seats: number[], button: number): Positions {
  const smallBlindSeat = seats.length === 2 ? button : seatAfter(seats, button);
  return { button, smallBlindSeat, bigBlindSeat: seatAfter(seats, smallBlindSeat) };
}

/** The next button where it simply moves on, and nobody pays the big blind twice running. */
export function movingButton({ last }: Table, seats: number[]): number {
  const button = seatAfter(seats, last?.button ?? -1);
  const repeats = fromButton(seats, button).bigBlindSeat === last?.bigBlindSeat;
  return repeats ? seatAfter(seats, button) : button;
}

/** The button and the small blind that go with a big blind. The small blind's spot may be empty. */
function behind(seats: number[], bigBlindSeat: number, spot: number): Positions {
  const headsUp = seats.length === 2;
  const smallBlindSpot = headsUp ? seatBefore(seats, bigBlindSeat) : spot;
  return {
    button: headsUp ? smallBlindSpot : seatBefore(seats, smallBlindSpot),
    smallBlindSeat: seats.includes(smallBlindSpot) ? smallBlindSpot : -1,
    bigBlindSeat,
    smallBlindSpot,
  };
}

/**
 * Who is in the next hand, and where. The big blind moves on by one player, and the small blind
 * follows it. `entrants` are in the hand only if they post the blinds that they have missed.
 */
export function nextPositions(table: Table, ready: number[]) {
  const { last } = table;
  const big = last
    ? seatAfter(ready, last.bigBlindSeat)
    : fromButton(ready, Math.min(...ready)).bigBlindSeat;
  const paidUp = ready.filter((seat) => seat === big || !duesOf(table, seat).missed);
  // With no game going on between others, this is a new game, and nobody owes anything.
  if (!last || paidUp.length < 2) {
    return { seats: ready, entrants: [], placed: behind(ready, big, seatBefore(ready, big)) };
  }
  // Nobody comes in on the button, in the small blind or between the two.
  const button = last.smallBlindSpot ?? last.button;
  const barred = (seat: number) =>
    seat === button || seat === last.bigBlindSeat || isBetween(seat, button, last.bigBlindSeat);
  const entrants = ready.filter(
    (seat) => !paidUp.includes(seat) && !duesOf(table, seat).waits && !barred(seat),
  );
  const seats = ready.filter((seat) => paidUp.includes(seat) || entrants.includes(seat));
  return { seats, entrants, placed: behind(seats, big, last.bigBlindSeat) };
}

/** Takes an entrant out of a hand that is not yet dealt. That can move the button. */
export function dealOut(hand: Hand, seat: number): void {
  const players = hand.players.filter((player) => player.seat !== seat);
  const seats = players.map((player) => player.seat).sort((a, b) => a - b);
  Object.assign(hand, behind(seats, hand.bigBlindSeat, hand.smallBlindSpot ?? hand.smallBlindSeat));
  hand.players = clockwise(players, hand.button);
}

/** At the deal: those in the hand owe nothing more, and each seat that a blind passed over owes it. */
export function recordPositions(table: Table, hand: Hand): void {
  const { button, bigBlindSeat, smallBlindSpot } = hand;
  const { last } = table;
  table.last = { button, bigBlindSeat };
  if (smallBlindSpot === undefined) return;
  table.last.smallBlindSpot = smallBlindSpot;
  table.dues = table.seats.map((_, seat) => {
    if (hand.players.some((player) => player.seat === seat)) return noDues();
    const dues = { ...duesOf(table, seat), late: false };
    if (isBetween(seat, last?.bigBlindSeat ?? button, bigBlindSeat)) {
      if (dues.missed !== "big") dues.missed = "both";
    } else if (seat === last?.bigBlindSeat) dues.missed ??= "small";
    return dues;
  });
}

/** Whoever takes a seat that someone has left owes a big blind, so leaving never saves one. */
export function noteLeaving(table: Table, seat: number): void {
  if (table.last) setDues(table, seat, { missed: "big", waits: false });
}

/** A newcomer owes one big blind at most, however many have passed the empty seat. */
export function noteArrival(table: Table, seat: number): void {
  if (duesOf(table, seat).missed) setDues(table, seat, { missed: "big" });
}
