import { Match, playMatch, randomBot, seededChance } from "facedown";
import { parseCard } from "facedown/kits/cards";
import { describe, expect, test } from "vitest";
import { bot } from "../../rooms/poker-mario-kart/bot.ts";
import { imagine } from "../../rooms/poker-mario-kart/imagine.ts";
import { game } from "../../rooms/poker-mario-kart/rules.ts";
import { ITEMS } from "../../schema/poker-mario-kart/catalogue.ts";
import { describeEvent } from "../../schema/poker-mario-kart/log.ts";
import { position } from "./position.ts";

const QUICK = { anteStep: 5 };

test("the invariants hold after every step of 1,000 matches", async () => {
  const broken = [];
  const used = new Set();
  for (let seed = 0; seed < 1000; seed++) {
    await playMatch({
      game,
      seed,
      rules: seed < 20 ? {} : { chips: 60 + (seed % 41), anteStep: 3 + (seed % 5) },
      bots: [seed % 2 ? bot : randomBot, seed % 3 ? randomBot : bot],
      onStep(match, step) {
        broken.push(...match.brokenInvariants().map((name) => `seed ${seed}: ${name}`));
        for (const { event } of step.events) if (event.type === "itemUsed") used.add(event.item);
      },
    });
  }
  expect(broken).toEqual([]);
  expect(used.size).toBe(ITEMS.all.length);
});

test.each([
  ["no chip is made or lost", (state) => state.pot++],
  ["hands, deck and discards are the 52 cards", (state) => state.deck.fill(state.deck[0], 0, 2)],
  ["a dealt hand has five cards", (state) => state.deck.push(state.seats[0].hand.pop())],
  ["a bag holds five items at most", (state) => state.seats[0].items.push(...Array(6).fill("boo"))],
])('"%s" can fail', (name, spoil) => {
  const { match } = position();
  match.arrange(spoil);
  expect(match.match.brokenInvariants()).toEqual([name]);
});

test("the same seed and inputs give the same match, and another seed does not", async () => {
  const inputs = [];
  const steps = [];
  const onStep = (_, step, input) => inputs.push(input) && steps.push(step);
  const played = await playMatch({ game, seed: 7, rules: QUICK, onStep });
  const again = new Match(game, played.origin);
  expect(inputs.map((input) => again.apply(input))).toEqual(steps);
  expect(again.state).toEqual(played.state);
  expect(new Match(game, { ...played.origin, seed: 8 }).apply(inputs[0])).not.toEqual(steps[0]);
});

test("every event reads as a sentence, to every viewer", async () => {
  const lines = new Set();
  const onStep = (match, step) => {
    for (const event of [0, 1, null].flatMap((viewer) => match.events(step, viewer))) {
      lines.add(describeEvent(event, ["Ann", "Bo"]));
    }
  };
  for (let seed = 0; seed < 20; seed++) await playMatch({ game, seed, rules: QUICK, onStep });
  const odd = (line) => !/^[A-Z].*\.$/.test(line) || /undefined|null|NaN| {2}| \.|-/.test(line);
  expect(lines.size).toBeGreaterThan(500);
  expect([...lines].filter(odd)).toEqual([]);
});

describe("the bot", () => {
  test.each([
    ["keeps a straight", "9s 8d 7h 6c 5s", []],
    ["keeps a pair", "Ks 2d 9h 2c 4s", [4, 2, 0]],
    ["draws one to two pair", "Ks 2d 9h 2c Kd", [2]],
    ["draws to a flush", "Ks 2s Qh 9s 4s", [2]],
    ["draws to an open straight", "9s 8c Kh 7d 6c", [2]],
    ["keeps the two highest of nothing", "Ks Qd 9h 7c 4s", [4, 3, 2]],
  ])("%s", (_, hand, discard) => {
    const { match, play } = position({ hands: [hand, "Ah Jc Td 6s 3h"] });
    play();
    expect(bot(match.match.sight(0))).toEqual({ name: "draw", args: { discard } });
  });

  test.each([
    ["saves a Star with nothing to fear", undefined, ["star"], ["mushroom"], []],
    ["raises a Star against a threat", undefined, ["star"], ["boo"], [0]],
    ["draws a Shield with a decoy", undefined, ["boo", "banana-peel"], ["star"], [1, 0]],
    ["saves a Red Shell that would break a pair", "Ks Qd 9h 4c 4s", ["red-shell"], [], []],
  ])("%s", (_, hand = "Ks Qd 9h 7c 4s", mine, theirs, items) => {
    const { match } = position({ hands: [hand, "Ah Jc Td 6s 3h"], bags: [mine, theirs] });
    expect(bot(match.match.sight(0)).args).toEqual({ items });
  });

  test("wins most quick matches against the random bot, from either seat", async () => {
    let wins = 0;
    for (let seed = 0; seed < 200; seed++) {
      const bots = seed % 2 ? [randomBot, bot] : [bot, randomBot];
      const { result } = await playMatch({ game, seed, rules: QUICK, bots });
      if (result.winners.includes(seed % 2)) wins++;
    }
    expect(wins).toBeGreaterThan(160);
  });
});

describe("an imagined state", () => {
  test("looks the same to its seat, and keeps the invariants", async () => {
    const chance = seededChance(1);
    const onStep = (match) => {
      for (const seat of match.waiting) {
        const guess = match.fork();
        guess.arrange((state) => Object.assign(state, imagine(match.sight(seat), chance)));
        expect(guess.view(seat)).toEqual(match.view(seat));
        expect(guess.brokenInvariants()).toEqual([]);
      }
    };
    for (let seed = 0; seed < 10; seed++) await playMatch({ game, seed, rules: QUICK, onStep });
  });

  test("puts a stolen card in the thief's hand, and a lost one among the discards", () => {
    const { match, play } = position({ bags: [["lightning", "red-shell"], []] });
    play();
    const state = imagine(match.match.sight(1), seededChance(1));
    expect(state.seats[0].hand).toContain(parseCard("Jc"));
    expect(state.discards).toEqual([parseCard("Ah")]);
  });
});
