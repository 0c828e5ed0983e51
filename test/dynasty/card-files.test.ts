import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { playMatch } from "facedown";
import { cardFileJsonSchema } from "facedown/kits/abilities";
import { describe, expect, test } from "vitest";
import { botFor } from "../../rooms/dynasty/bot.ts";
import { createGame } from "../../rooms/dynasty/rules.ts";
import { cardRules } from "../../schema/dynasty/card-rules.ts";
import { CARD_FILES, loadDecks, printedCard, standardCards } from "../../schema/dynasty/cards.ts";
import { folderWith, start } from "../support/command.ts";
import { duel } from "./duel.ts";
import { plunder } from "./plunder.ts";

const file = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
const shipped = (name: string) => file(`../../schema/dynasty/cards/${name}`);
const withCards = (...cards: object[]) =>
  loadDecks([...CARD_FILES, { name: "more.json", text: JSON.stringify({ cards }) }]);

test("the JSON Schema is current: docs/games/dynasty.md says how to write it again", () => {
  expect(JSON.parse(shipped("cards.schema.json"))).toEqual(cardFileJsonSchema(cardRules));
});

test.each([
  ["as they are", (text: string) => text],
  ["as Windows saves them", (text: string) => `\uFEFF${text.replaceAll("\n", "  \r\n\r\n")}`],
])("the files load the same from disk, %s", (_, save) => {
  const files = CARD_FILES.map(({ name }) => ({ name, text: save(shipped(name)) }));
  expect(loadDecks(files).cards).toEqual(standardCards.cards);
});

test("there are at least 40 cards, which use every type of ability and every effect", () => {
  const abilities = [...standardCards.cards.values()].flatMap((card) => card.abilities);
  const used = new Set(
    abilities
      .flatMap((ability) => ("effects" in ability ? (ability.effects ?? []) : []))
      .map((effect) => effect.do),
  );
  expect(standardCards.cards.size).toBeGreaterThanOrEqual(40);
  expect(new Set(abilities.map(({ type }) => type)).size).toBe(5);
  expect(standardCards.effects.filter(({ text, name }) => text && !used.has(name))).toEqual([]);
});

const toProvince = { type: "action", effects: [{ do: "move", to: "self", zone: "provinces" }] };

test.each([
  [{ type: "personality" }, "stats.health: expected a health of 1 or more"],
  [{ type: "strategy" }, 'abilities: expected one "action"'],
  [{ type: "stronghold", legacy: true }, "legacy: expected Legacy only on"],
  [
    { type: "holding", abilities: [toProvince] },
    "abilities[0].effects[0].zone: expected another zone",
  ],
  [{ type: "holding", decks: { Red: 1 } }, "decks"],
])("a wrong card is refused by file, card and path: %j", (card, problem) => {
  expect(() => withCards({ name: "Odd", ...card })).toThrow(/^more\.json:1:\d+: /);
  expect(() => withCards({ name: "Odd", ...card })).toThrow(`card "Odd", ${problem}`);
});

test("a fault in a file that was imported is given no line, which would be wrong", () => {
  const data = { cards: [{ name: "Odd", type: "personality" }] };
  expect(() => loadDecks([{ name: "odd.json", data }])).toThrow(/^odd\.json: card "Odd", stats/);
});

test("the server does not start with a repeated field in a file that ships", async () => {
  const folder = folderWith({ "package.json": { type: "module" } });
  for (const part of ["rooms", "schema"])
    cpSync(`dist/${part}`, join(folder, part), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(process.cwd(), join(folder, "node_modules/facedown"), "junction");
  const repeated = shipped("ember.json").replace('"cost": 3', '"cost": 9, "cost": 3');
  writeFileSync(join(folder, "schema/dynasty/cards/ember.json"), repeated);
  const { err } = await start([process.execPath, "rooms/dynasty/rules.js"], { cwd: folder }).ended;
  expect(err).toMatch(/ember\.json:\d+:\d+: card ".+", stats\.cost: expected this field only once/);
});

test("a deck has one stronghold", () => {
  expect(() => withCards({ name: "Odd", type: "stronghold", decks: { Reed: 1 } })).toThrow(
    "expected one stronghold in the Reed deck, but found 2",
  );
});

test("a card that sets off an endless chain ends the game as a draw", () => {
  const echo = { type: "trigger", when: "gain", to: "you", effects: [{ do: "gain", amount: 1 }] };
  const cards = withCards({ name: "Hall of Mirrors", type: "holding", abilities: [echo] });
  const { table, ann } = duel({ cards, ann: { play: "Hall of Mirrors, Tea House" } });
  ann.use("Tea House");
  expect(table.state).toMatchObject({ over: true, winners: [], ending: "endless" });
});

describe("the guide", () => {
  const page = file("../../docs/games/dynasty.md");
  const blocks = (language: string) =>
    page
      .split(`\`\`\`${language}\n`)
      .slice(1)
      .map((rest) => rest.split("```")[0] ?? "");
  const [card = "", plunderer] = blocks("json");

  test("its card, which exists nowhere else, is dealt, recruited and works", async () => {
    const cards = withCards(JSON.parse(card));
    expect(page).toContain(printedCard("Ferry Widow", cards).text[0]);
    const { bo, honor } = duel({
      cards,
      active: 1,
      ann: { play: "Ferry Widow, Salt Road, Tea House" },
      bo: { hand: "Sudden Squall" },
    });
    bo.cast("Sudden Squall", "Ferry Widow");
    expect(honor()).toEqual([8, 2]);

    const recruited: object[] = [];
    const bots = [botFor(cards), botFor(cards)];
    await playMatch({
      game: createGame(cards),
      seed: 1,
      bots,
      onStep: (match, step) => recruited.push(...match.events(step, null)),
    });
    expect(recruited).toContainEqual(
      expect.objectContaining({ type: "recruited", card: "Ferry Widow" }),
    );
  }, 60_000);

  test("its effect works", () => {
    const text = `{ "cards": [${plunderer}] }`;
    const rules = { ...cardRules, effects: [...cardRules.effects, plunder] };
    const cards = loadDecks([...CARD_FILES, { name: "more.json", text }], rules);

    const { ann, log } = duel({ cards, ann: { hand: "Toll Raid" } });
    ann.cast("Toll Raid");
    expect([ann.own().gold, log().at(-1)]).toEqual([3, "  Ann plunders 3 gold."]);
  });
});
