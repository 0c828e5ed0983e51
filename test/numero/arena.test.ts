import { playMatch, randomBot, seededChance } from "facedown";
import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { bot } from "../../rooms/arena/bot.ts";
import { game } from "../../rooms/arena/rules.ts";
import { pack } from "../../schema/numero/cards.ts";
import { sentence } from "../../schema/numero/sentences.ts";
import { cardSource, labels } from "./table.ts";

/** Ann and Bo, dealt these hands and this centre. `card` finds one of Ann's by its label. */
function dealt(ann, bo, centre, options = {}) {
  const shuffles = [cardSource()(`${ann} ${bo} ${centre}`)];
  const players = ["Ann", "Bo"];
  const table = testMatch(game, { rules: { level: 4 }, players, script: { shuffles }, ...options });
  const card = (label) => table.state.seats[0].hand.find((held) => labels([held]) === label);
  const told = () => table.spectator.events.flatMap((event) => sentence(event, players) ?? []);
  return { table, ann: table.seat(0), bo: table.seat(1), card, told };
}

const example = (options) => dealt("9 −2 −4 1 11", "3 4 6 7 8", "10 5", options);

function playOut(table, until) {
  while (!until()) table.paused ? table.endPause() : table.toMove.timeOut();
}

test("−2 on the 10 and −4 on the 5 let a 9 take all five cards", () => {
  const { table, ann, bo, card, told } = example();
  ann.move("wild", { card: card("−2"), pile: 0 });
  ann.move("wild", { card: card("−4"), pile: 1 });
  ann.move("take", { card: card("9") });
  ann.move("pile", { pile: 0 });
  expect(ann.tryMove("finish").code).toBe("unknown-move");
  ann.move("pile", { pile: 1 });
  ann.move("finish");

  expect(labels(bo.view.seats[0].won)).toBe("10 −2 5 −4 9");
  expect(bo.view.seats[0]).toMatchObject({ clears: 1, cardCount: 5, hand: [] });
  expect(table.match.waiting).toEqual([1]);
  expect(ann.heard("played")[0].drawn).toHaveLength(3);
  expect(bo.heard("played")[0]).not.toHaveProperty("drawn");
  expect(told()).toEqual([
    "Round 1: the centre is 10, 5, and Ann plays first.",
    "Ann turns 10 into 8 with −2, then turns 5 into 1 with −4, then takes 8 + 1 with 9, clearing the centre for 5 points.",
  ]);
});

test("a build needs its answer in hand", () => {
  const { ann, card, told } = example();
  expect(ann.tryMove("build", { card: card("9") }).code).toBe("bad-args");
  ann.move("build", { card: card("1") });
  ann.move("pile", { pile: 0 });
  ann.move("finish");
  expect(told().at(-1)).toBe("Ann builds 10 + 1 = 11.");
});

test("picks are their player's secret, and run under one deadline however often they are cancelled", () => {
  const { table, ann, bo, card } = example({ turnSeconds: 30 });
  const seen = () => [{ ...bo.view, step: 0 }, bo.events];
  const before = seen();
  table.advance(10);
  ann.move("wild", { card: card("−2"), pile: 0 });
  expect(ann.view.seats[0].draft.wilds).toHaveLength(1);
  expect(seen()).toEqual(before);
  ann.move("cancel");
  expect(table.match.turn(0).deadline).toBe(30_000);
});

test("a time-out ends a turn that was left half picked", () => {
  const { table, ann, card } = example({ turnSeconds: 30 });
  ann.move("build", { card: card("1") });
  table.advance(30);
  expect(table.match.waiting).toEqual([1]);
  expect(ann.heard("timedOut")).toHaveLength(1);
});

test("the lead moves on, each round is recorded, and the highest total takes the stakes", () => {
  const table = testMatch(game, { seats: 3, rules: { stake: 10 } });
  playOut(table, () => table.state.over);
  const { history, seats, winners } = table.spectator.view;
  expect(table.spectator.heard("dealt").map(({ leader }) => leader)).toEqual([0, 1, 2]);
  expect(table.spectator.heard("wentOut")).toHaveLength(3);
  for (const { scores, won, clears, held } of history) {
    expect(scores).toEqual(won.map((cards, seat) => cards + 5 * clears[seat] - held[seat]));
    expect([...won, ...held].reduce((a, b) => a + b)).toBe(60);
  }
  const totals = seats.map(({ total }) => total);
  expect(winners).toEqual([totals.indexOf(Math.max(...totals))]);
  const paid = table.steps.at(-1).payments.filter(({ kind }) => kind === "cash-out");
  expect(paid).toMatchObject(
    seats.map(({ seat }) => ({ seat, amount: seat === winners[0] ? -30 : 0 })),
  );
});

test("when the leader has resigned, the best of the rest wins alone", () => {
  const table = testMatch(game, { seats: 3, rules: { rounds: 1 } });
  table.arrange(({ seats }) => {
    [seats[0].total, seats[2].total] = [900, 500];
  });
  table.seat(0).act("resign");
  playOut(table, () => table.state.over);
  expect(table.state.winners).toEqual([2]);
});

test("an imagined state has the whole pack, and looks the same from its seat", () => {
  const { table, ann } = example();
  for (let picks = 0; picks < 20 || table.state.active !== 0; picks++) table.toMove.timeOut();
  const [view, real] = [ann.view, table.state.seats[1].hand];
  const imagined = game.definition.imagine(table.match.sight(0), seededChance(1));
  table.arrange((state) => Object.assign(state, imagined));
  expect(ann.view).toEqual(view);
  expect(table.match.brokenInvariants()).toEqual([]);
  expect(table.state.seats[1].hand).not.toEqual(real);

  table.arrange((state) => state.deck.push(pack(1)[0]));
  expect(table.match.brokenInvariants()).toContain("every card is in one place");
});

test.each([1, 2, 3, 4])(
  "at level %i random players finish, and the bot beats them",
  async (level) => {
    const bots = [randomBot, bot, randomBot];
    const match = await playMatch({ game, bots, rules: { level, rounds: 1 }, seed: level });
    expect(match.result.winners).toEqual([1]);
    expect(match.brokenInvariants()).toEqual([]);
  },
);
