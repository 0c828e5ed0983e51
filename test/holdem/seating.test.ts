import { fullDeck, parseCards } from "facedown/kits/cards";
import { describe, expect, test } from "vitest";
import {
  advance,
  callOff,
  holeCards,
  legalMoves,
  nextStep,
  play,
  sitDown,
  standUp,
  startHand,
  waitingFor,
} from "../../rooms/holdem/table/index.ts";
import { stackedDeck } from "../../scripts/recorded-hand.ts";
import { dealHand, stacksAt, tableWith } from "./dealer.ts";

const placed = ({ button, smallBlindSeat, bigBlindSeat }) =>
  `${button}${smallBlindSeat < 0 ? "-" : smallBlindSeat}${bigBlindSeat}`;

// Each hand is the seats that play it, then those of the button, small blind and big blind.
// A dash is a hand with no small blind.
test.each([
  ["round a table with gaps", "0259:025 0259:259 0259:590 0259:902 0259:025"],
  ["heads-up", "37:337 37:773 37:337"],
  ["the next button leaves", "0123:012 023:023 023:230"],
  ["the next small blind leaves", "0123:012 013:1-3 013:130"],
  ["the next big blind leaves", "0123:012 012:120"],
  ["to heads-up, without the button", "012:012 12:221 12:112"],
  ["to heads-up, without the small blind", "012:012 02:220"],
  ["to heads-up, without the big blind", "012:012 01:110"],
  ["from heads-up", "02:002 024:024 024:240"],
  ["a newcomer just left of the button", "024:024 0124:240 0124:401"],
  ["everyone is new", "01:001 45:554"],
])("the button moves: %s", (_, story) => {
  const table = tableWith(Array(10).fill(null));
  for (const [seats, expected] of story.split(" ").map((hand) => hand.split(":"))) {
    table.seats.forEach(({ taken }, seat) => {
      if (taken && !seats.includes(`${seat}`)) standUp(table, seat);
      if (!taken && seats.includes(`${seat}`)) sitDown(table, seat, 100);
    });
    expect(placed(dealHand(table).finish(() => ({ type: "fold" })).hand)).toBe(expected);
  }
});

describe("the blinds", () => {
  test("are posted in either order, and the deal waits for both", () => {
    const table = tableWith([100, 100, 100], { smallBlind: 2, bigBlind: 5 });
    startHand(table, stackedDeck(["As Ah", "Ks Kh", "Qs Qh"]));
    expect(waitingFor(table)).toEqual([1, 2]);
    expect(legalMoves(table, 1)).toEqual({ postBlind: { amount: 2 } });
    expect(play(table, 1, { type: "fold" }).reason).toBe("Post your blind first.");
    play(table, 2, { type: "postBlind" });
    expect(play(table, 2, { type: "postBlind" }).ok).toBe(false);
    expect([nextStep(table), holeCards(table, 1)]).toEqual([null, []]);
    play(table, 1, { type: "postBlind" });
    expect(advance(table)).toEqual([{ type: "dealt", seats: [1, 2, 0] }]);
    expect(holeCards(table, 1)).toEqual(parseCards("As Ah"));
    expect(holeCards(table, 0)).toEqual(parseCards("Qs Qh"));
  });

  test("go back when the hand is called off, and the button does not move twice", () => {
    const table = tableWith([100, 100, 100, 100], { ante: 1 });
    dealHand(table).finish();
    const before = stacksAt(table);
    startHand(table, fullDeck());
    expect(placed(table.hand)).toBe("123");
    play(table, 2, { type: "postBlind" });
    expect(callOff(table)).toEqual([{ type: "returned", seat: 2, amount: 1 }]);
    expect(stacksAt(table)).toEqual(before);
    standUp(table, 3);
    expect(placed(dealHand(table).hand)).toBe("120");
  });
});

test.each([
  ["seats must be a whole number from 2 to 10", () => tableWith(Array(11).fill(5))],
  ["small blind must be a whole number from 0 to 2", () => tableWith([5, 5], { smallBlind: 3 })],
  ["A buy-in must be a whole number", () => tableWith([5, 0.5])],
  ["Seat 0 is taken", () => sitDown(tableWith([5, 5]), 0, 5)],
  ["There is no seat 2", () => sitDown(tableWith([5, 5]), 2, 5)],
  ["Seat 1 is empty", () => standUp(tableWith([5, null]), 1)],
  ["needs two players", () => dealHand(tableWith([5, null]))],
  ["9 different cards", () => dealHand(tableWith([5, 5]), [0, ...fullDeck()])],
  ["Seat 2 cannot have the button", () => dealHand(tableWith([5, 5, null]), fullDeck(), 2)],
  ["already in play", () => dealHand(dealHand(tableWith([5, 5])).table)],
  ["Seat 0 is in a hand", () => standUp(dealHand(tableWith([5, 5])).table, 0)],
  ["Only an undealt hand", () => callOff(dealHand(tableWith([5, 5])).table)],
  ["waiting for players", () => advance(dealHand(tableWith([5, 5])).table)],
])("a caller's mistake is named: %s", (message, mistake) => {
  expect(mistake).toThrow(message);
});
