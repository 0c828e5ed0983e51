import fc from "fast-check";
import { expect, test } from "vitest";
import { deal, NOBODY, playPick, scoresOf, situationOf } from "../../rooms/numero/round.ts";
import { greedyPicks } from "../../rooms/numero/strategy.ts";
import { pack } from "../../schema/numero/cards.ts";
import { canTake, choices } from "../../schema/numero/choices.ts";
import { draftAfter, emptyDraft } from "../../schema/numero/draft.ts";
import { cardSource, centreOf, follow, labels, listPicks, say, situation } from "./table.ts";

function table(hands, centre, deck = "") {
  const cards = cardSource();
  return {
    seats: hands.map((hand) => ({ hand: cards(hand), won: [], clears: 0 })),
    centre: centreOf(centre, cards),
    deck: cards(deck),
    turn: 0,
    lastTaker: NOBODY,
    wentOut: NOBODY,
  };
}

function play(round, picks) {
  const outcomes = [];
  follow(situationOf(round), picks, (draft, pick) => {
    outcomes.push(playPick(round, draft, pick));
  });
  return outcomes.at(-1);
}

const centreText = (round) => round.centre.map((pile) => labels(pile.cards));

test("the deal is five each and a centre card for each player, or five for the solitaire", () => {
  const round = deal(pack(1), 3, 2);
  expect(round.seats.map((seat) => seat.hand.length)).toEqual([5, 5, 5]);
  expect([round.centre.length, round.deck.length, round.turn]).toEqual([3, 42, 2]);
  expect(deal(pack(1), 1).centre).toHaveLength(5);
});

test("two wild cards let a 9 take a 10 and a 5, which clears the centre", () => {
  const round = table(["−2 −4 9 1 1", "2"], "10 5", "3 4 5 6");
  const played = play(round, "wild −2 0, wild −4 1, take 9, pile 0, pile 1, finish");
  expect(labels(round.seats[0].won)).toBe("10 −2 5 −4 9");
  expect(labels(round.seats[0].hand)).toBe("1 1 3 4 5");
  expect(played).toMatchObject({ cleared: true, groups: [[{ value: 8 }, { value: 1 }]] });
  expect(scoresOf(round)).toEqual([5 + 5 - 5, -1]);
});

test("nothing changes until a turn ends", () => {
  const round = table(["−2 8", "2"], "10");
  expect(play(round, "wild −2 0, take 8, pile 0, cancel")).toBeUndefined();
  expect(round).toEqual(table(["−2 8", "2"], "10"));
});

test("anyone may extend or take a build", () => {
  const round = table(["3 9 11", "2 11"], "6 15");
  play(round, "build 3, pile 0, finish");
  play(round, "build 2, pile 1, finish");
  expect(round.centre[1].value).toBe(11);
  play(round, "take 11, pile 1, finish");
  expect(labels(round.seats[0].won)).toBe("6 3 2 11");
  expect(round.seats[0].clears).toBe(0);
});

test("a wild card stays with its pile after a discard", () => {
  const round = table(["×2 1 3", "8"], "4");
  play(round, "wild ×2 0, discard 1");
  expect(centreText(round)).toEqual(["4 ×2", "1"]);
  expect(round.centre[0].value).toBe(8);
});

test("a hand of wild cards goes to the centre, and from there to whoever clears it", () => {
  const round = table(["−2 ×2", "7 1"], "7", "1 2 3 4 5");
  play(round, "discardHand");
  expect(centreText(round)).toEqual(["7", "−2", "×2"]);
  expect(round.seats[0].hand).toHaveLength(5);
  play(round, "take 7, pile 0, finish");
  expect([labels(round.seats[1].won), round.centre]).toEqual(["7 7 −2 ×2", []]);
});

test("once someone is out, each other has one last take, and the last taker has the centre", () => {
  const round = table(["4", "4 9", "2 3"], "13 14");
  play(round, "discard 4");
  expect(() => play(round, "discard 9")).toThrow("not on offer");
  play(round, "take 4, pile 2, finish");
  play(round, "pass");
  expect(round.turn).toBe(NOBODY);
  expect(scoresOf(round)).toEqual([0, 4 - 1, -2]);
  expect(() => situationOf(round)).toThrow("The round is over.");
});

test("a centre that nobody ever took from goes to nobody", () => {
  const round = table(["4", "5"], "13");
  play(round, "discard 4");
  play(round, "pass");
  expect(scoresOf(round)).toEqual([0, -1]);
});

test("the solitaire refills hand and centre, and ends when no take is possible", () => {
  const round = table(["8 1 1 1 1"], "−2 10 13 14 15", "2 11 12 3");
  play(round, "wild −2 1, take 8, pile 1, finish");
  expect(labels(round.seats[0].hand)).toBe("1 1 1 1 2");
  expect(centreText(round)).toEqual(["13", "14", "15", "11", "12"]);
  expect([round.turn, scoresOf(round)]).toEqual([NOBODY, [3 - 5]]);
});

test("a solitaire can be over as it is dealt", () => {
  expect(deal(cardSource()("1 1 2 2 3 9 9 9 9 8"), 1).turn).toBe(NOBODY);
  expect(deal(cardSource()("1 1 2 2 8 9 9 9 9 8"), 1).turn).toBe(0);
});

test.each([
  ["takes the most cards", "7 10", "7 6 4 10", "take 10, pile 1, pile 2, pile 3, finish"],
  ["spends a wild card to take more", "−2 8", "8 10", "wild −2 1, take 8, pile 1, pile 0, finish"],
  ["keeps a wild card that gains nothing", "−2 8", "8 15", "take 8, pile 0, finish"],
  ["builds when it cannot take", "3 9", "6", "build 3, pile 0, finish"],
  ["discards when it cannot build", "3 9", "14", "discard 9"],
])("the greedy player %s", (_, hand, centre, picks) => {
  expect(greedyPicks(situation(hand, centre)).map(say).join(", ")).toBe(picks);
});

/** Plays a round in which the seats listed are greedy and the others pick at random. */
function playRound(seed, level, players, greedy) {
  const size = pack(level).length;
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 500 });
  const shuffled = pack(level).sort((a, b) => numbers[a] - numbers[b]);
  const round = deal(shuffled, players, seed % players);
  let draft = emptyDraft();
  let plan = [];
  for (let step = size; round.turn !== NOBODY; step++) {
    const at = situationOf(round);
    const offered = listPicks(choices(at, draft)).filter((pick) => pick.name !== "cancel");
    if (greedy.includes(round.turn) && plan.length === 0) {
      plan = greedyPicks(at);
      expect(plan.some((pick) => pick.name === "take")).toBe(canTake(at));
    }
    const pick = plan.shift() ?? offered[numbers[step % numbers.length] % offered.length];
    expect(offered).toContainEqual(pick);
    playPick(round, draft, pick);
    draft = draftAfter(draft, pick);
  }
  return round;
}

test.each([1, 2, 3, 4])("rounds for %i end with every card in one place", (players) => {
  for (let seed = 0; seed < 24; seed++) {
    const level = 1 + (seed % 4);
    const round = playRound(seed, level, players, seed < 12 ? [0] : []);
    const cards = [
      ...round.deck,
      ...round.centre.flatMap((pile) => pile.cards),
      ...round.seats.flatMap((seat) => [...seat.hand, ...seat.won]),
    ];
    expect(cards.sort((a, b) => a - b)).toEqual(pack(level));
    expect(JSON.parse(JSON.stringify(round))).toStrictEqual(round);
  }
});

test("the greedy player beats a random one", () => {
  const scores = Array.from({ length: 40 }, (_, seed) => scoresOf(playRound(seed, 4, 2, [0])));
  expect(scores.filter(([greedy, random]) => greedy > random).length).toBeGreaterThan(35);
});
