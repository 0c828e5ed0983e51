import {
  action,
  answer,
  claim,
  endPeriod,
  gain,
  read,
  releaseFlags,
  resolve,
  spend,
  usableAbilities,
} from "facedown/kits/abilities";
import fc from "fast-check";
import { expect, test } from "vitest";
import { duel, rulebook } from "./skirmish/duel.ts";

function buyBolt(game) {
  const [{ cost, step }] = usableAbilities(read(game.play), game.put(0, "hand", "Bolt")[0].id);
  return game.do(action("pay", game.player(0), { amount: cost, params: { buys: [step] } }));
}

test("a payment pauses play, and what it overproduces stays until the phase ends", () => {
  const game = buyBolt(duel("Mine", "Recruit"));
  expect(game.question).toMatchObject({ seat: 0, prompt: "Pay 2 more." });
  expect(() => game.do()).toThrow("Seat 0 has a question to answer first.");
  game.say("tap", { card: game.id("Mine") });
  expect(game.question.prompt).toBe("Bolt: deal 2 damage to a chosen unit.");
  expect(game.choose("Recruit").zone("grave", 1)).toBe("Recruit");
  expect(game.board.players[0].pool).toEqual({ gold: 1 });
  endPeriod(game.play, "phase");
  expect(game.board.players[0].pool).toEqual({ gold: 0 });
  expect(() => game.say("cancel")).toThrow("No question is pending.");
});

test("a cancelled payment changes nothing", () => {
  const game = buyBolt(duel("Mine", "Recruit")).say("cancel");
  expect([game.question, game.stats("Mine").tapped, game.stats("Recruit").wounds]).toEqual([
    null,
    0,
    0,
  ]);
});

test("spending more than a pool holds fails and changes nothing", () => {
  const pool = {};
  gain(pool, { gold: 3, wood: 1 });
  expect(spend(pool, { gold: 1, wood: 2 })).toBe(false);
  expect(pool).toEqual({ gold: 3, wood: 1 });
  expect(() => spend(pool, { gold: -1 })).toThrow("gold must be a whole number from 0 up");
});

test("a second claim fails until its period is over", () => {
  const flags = [];
  const claims = () => [claim(flags, "rally", "turn"), claim(flags, "wish", "game")];
  expect([claims(), claims()]).toEqual([
    [true, true],
    [false, false],
  ]);
  releaseFlags(flags, "turn");
  expect(claims()).toEqual([true, false]);
});

test("a once-per-turn ability is offered again next turn, and never without a target", () => {
  const game = duel("Fencer");
  const usable = () => usableAbilities(read(game.play), game.id("Fencer")).length;
  expect(usable()).toBe(0);
  game.put(1, "field", "Giant");
  game.use("Fencer").choose("Giant");
  expect(usable()).toBe(0);
  endPeriod(game.play, "turn");
  expect(usable()).toBe(1);
});

test("a once-per-turn trigger fires once for two deaths at the same moment", () => {
  const game = duel("Urn Recruit Giant").use("Plague");
  expect([game.wounds(), game.trace("trigger").length]).toEqual([[0, 1], 1]);
});

function holding(seat, zone, names) {
  const game = duel();
  game.put(seat, zone, names);
  return game;
}

test.each([
  ["a search that must fail", "deck", "Seek"],
  ["a hand with nothing that fits", "hand", "Muster"],
])("a question is asked even for %s", (_, zone, spell) => {
  const game = holding(0, zone, "Quake").use(spell);
  expect(game.question.offers[0].args.cards).toEqual({ kind: "some", of: [], min: 0, max: 0 });
  expect(game.choose().question).toBeNull();
});

test("a search shows what is in a deck but not its order, and the trace shows neither", () => {
  const [one, other] = ["Mine Giant Bell", "Bell Mine Giant"].map((deck) =>
    holding(0, "deck", deck).use("Seek"),
  );
  expect(one.question).toEqual(other.question);
  expect(one.choose("Mine").zone("hand")).toBe("Seek Mine");
  expect(one.trace()).toEqual(other.choose("Bell").trace());
});

test("a face-down card can be chosen without being named", () => {
  const game = holding(1, "reserve", "Giant").use("Raid");
  expect(JSON.stringify([game.question, game.choose("a face-down card").trace()])).not.toContain(
    "Giant",
  );
  expect(game.zone("hand", 1)).toBe("Giant");
});

test("any mix of cards and answers settles, and goes the same with or without a trip through JSON", () => {
  const named = (spell) =>
    [...rulebook.cards.values()]
      .filter(({ type }) => (type === "spell") === spell)
      .map(({ name }) => name);
  const side = fc.array(fc.constantFrom(...named(false)), { minLength: 2, maxLength: 6 });
  const spells = fc.array(fc.constantFrom(...named(true)), { minLength: 3, maxLength: 6 });
  let asked = 0;
  const playOut = ([mine, theirs, cast, pick], store) => {
    const game = duel(mine.join(" "), theirs.join(" "), { ...rulebook, budget: 60 });
    for (const name of cast) {
      const [usable] = usableAbilities(read(game.play), game.put(0, "hand", name)[0].id);
      if (usable) resolve(game.play, usable.step);
      for (; game.question; asked++) {
        if (store) game.play.state = JSON.parse(JSON.stringify(game.play.state));
        const [{ name, args }] = game.question.offers;
        const [[arg, { kind, of, min }]] = Object.entries(args);
        answer(game.play, {
          name,
          args: { [arg]: kind === "one" ? of[pick % of.length] : of.slice(0, min) },
        });
      }
    }
    return game.board;
  };
  fc.assert(
    fc.property(fc.tuple(side, side, spells, fc.nat(5)), (setUp) => {
      const board = playOut(setUp, false);
      expect(board).toStrictEqual(playOut(setUp, true));
      expect([board.chain.stack, board.chain.queue]).toEqual([[], []]);
    }),
    { seed: 7, numRuns: 60 },
  );
  expect(asked).toBeGreaterThan(100);
});
