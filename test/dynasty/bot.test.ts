import { playMatch, randomBot, seededChance } from "facedown";
import { expect, test } from "vitest";
import { bot } from "../../rooms/dynasty/bot.ts";
import { game } from "../../rooms/dynasty/rules.ts";
import { sentences } from "../../schema/dynasty/sentences.ts";
import { dynasty } from "../../schema/dynasty.ts";
import { duel } from "./duel.ts";

const botMove = (table) => bot(table.match.sight(table.match.waiting[0]), seededChance(1));

/** Plain random play soon loses to its own Legacy search, which would flatter the bot. */
const wary = (sight, chance) =>
  randomBot({ ...sight, offers: sight.offers.filter(({ name }) => name !== "legacy") }, chance);

test.each([0, 1])(
  "from seat %i, the bot beats a random player that never searches",
  async (seat) => {
    for (const seed of [1, 2]) {
      const bots = seat === 0 ? [bot, wary] : [wary, bot];
      const { state } = await playMatch({ game, seed, bots, unchecked: true });
      expect(state.winners).toEqual([seat]);
    }
  },
  60_000,
);

test("bot games finish with the invariants holding and a sentence for every event", async () => {
  const told = new Set();
  const broken = [];
  const onStep = (match, step) => {
    broken.push(...match.brokenInvariants());
    for (const event of match.events(step, null)) {
      for (const { text } of sentences(event, ["Ann", "Bo"])) {
        told.add(event.type);
        if (/undefined|NaN|Player/.test(text)) broken.push(text);
      }
    }
  };
  for (const seed of [1, 2, 3]) {
    await playMatch({ game, seed, bots: [bot, bot], onStep });
    await playMatch({ game, seed, onStep });
  }
  expect(broken).toEqual([]);
  expect(dynasty.events.filter((type) => !told.has(type))).toEqual([]);
}, 60_000);

test("the invariants notice a lost card", () => {
  expect(duel({ ann: { deck: "" } }).table.match.brokenInvariants()).toEqual(["no card is lost"]);
});

test.each([
  ["searches while a Legacy card is unseen", "Old Ferry", "legacy"],
  ["never searches once all are accounted for", "Old Ferry, Ancestors' Well", "discard"],
])("with no holding on show, the bot %s", (_, discards, name) => {
  const provinces = Array(4).fill("Heron Champion").join(", ");
  const { table } = duel({ phase: "dynasty", ann: { provinces, discards, hand: "Second Wind" } });
  expect(botMove(table).name).toBe(name);
});

test.each([
  ["an open province", "", "attack"],
  ["a stronger army", "Heron Champion, Lady of the Weir", "pass"],
])("the bot, with 8 force against %s", (_, play, name) => {
  const ann = { play: "Masterless Blade, Ash Runner" };
  expect(botMove(duel({ phase: "attack", ann, bo: { play } }).table).name).toBe(name);
});

test("the bot aims damage where it kills", () => {
  const { table, ann, bo } = duel({
    ann: { hand: "Sudden Squall" },
    bo: { play: "Furnace General, Ash Runner" },
  });
  ann.cast("Sudden Squall");
  expect(botMove(table).args.cards).toEqual([bo.card("Ash Runner").id]);
});
