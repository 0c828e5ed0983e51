import { fullDeck } from "facedown/kits/cards";
import {
  advance,
  createTable,
  holeCards,
  legalMoves,
  nextStep,
  play,
  sitDown,
  startHand,
  waitingFor,
} from "../../rooms/holdem/table/index.ts";
import { stackedDeck } from "../../scripts/recorded-hand.ts";

/** A repeatable stand-in for `Math.random`. */
export function seeded(seed) {
  let state = (Math.imul(seed, 0x9e3779b1) >>> 1) % 2147483646 || 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** All 52 cards in a random order. */
export function shuffled(random) {
  const rest = fullDeck();
  return fullDeck().flatMap(() => rest.splice(Math.floor(random() * rest.length), 1));
}

/** A table with these stacks by seat, null for an empty seat. The blinds are 1 and 2 unless told. */
export function tableWith(stacks, stakes = {}) {
  const table = createTable({ seats: stacks.length, smallBlind: 1, bigBlind: 2, ...stakes });
  stacks.forEach((chips, seat) => {
    if (chips !== null) sitDown(table, seat, chips);
  });
  return table;
}

/** The stack of each seat. */
export const stacksAt = (table) => table.seats.map(({ chips }) => chips);

/** Starts a hand, posts the blinds and deals. After each move it runs on to the next decision. */
export function dealHand(table, deck = fullDeck(), button = undefined) {
  const before = stacksAt(table);
  const happenings = [];
  const hole = [];
  const runOn = () => {
    for (let step = nextStep(table); step; step = nextStep(table)) {
      happenings.push(...advance(table));
      if (step === "deal") hole.push(...before.map((_, seat) => holeCards(table, seat)));
    }
  };
  const move = (seat, chosen) => {
    const outcome = play(table, seat, chosen);
    if (!outcome.ok) throw new Error(outcome.reason);
    happenings.push(...outcome.happenings);
    runOn();
  };

  startHand(table, deck, button);
  const { hand } = table;
  for (const seat of waitingFor(table)) move(seat, { type: "postBlind" });
  runOn();

  return {
    table,
    hand,
    happenings,
    hole,
    move,
    /** Plays moves written as "2 raise 6, 0 call". */
    play(script) {
      for (const text of script.split(",").filter(Boolean)) {
        const [seat, type, to] = text.trim().split(" ");
        move(Number(seat), { type, to: Number(to) });
      }
      return this;
    },
    /** Plays to the end, with `choose(legal, seat)` deciding for everyone. */
    finish(choose = (legal) => ({ type: ["show", "check", "call"].find((t) => legal[t]) })) {
      while (table.hand) {
        const [seat] = waitingFor(table);
        move(seat, choose(legalMoves(table, seat), seat));
      }
      return this;
    },
    all: (type) => happenings.filter((happening) => happening.type === type),
  };
}

/** A hand with the last seat on the button, so that seat 0 is dealt first. */
export function position({ stacks, hands = [], board = "", ...stakes }) {
  const deck = stackedDeck(
    stacks.map((_, seat) => hands[seat] ?? ""),
    board,
  );
  return dealHand(tableWith(stacks, stakes), deck, stacks.length - 1);
}

/** Any legal move. A raise is the least, the most or anything between. */
export function randomMove(legal, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const type = pick(Object.keys(legal));
  if (type !== "raise") return { type };
  const { min, max } = legal.raise;
  return { type, to: pick([min, max, min + Math.floor(random() * (max - min))]) };
}
