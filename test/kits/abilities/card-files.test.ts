import { readdirSync, readFileSync } from "node:fs";
import { cardFileJsonSchema, loadCards, rulesText } from "facedown/kits/abilities";
import { expect, test } from "vitest";
import { z } from "zod";
import { damage } from "./skirmish/damage.ts";
import { cardText, rulebook } from "./skirmish/duel.ts";
import { rules } from "./skirmish/rules.ts";

const load = (text) => loadCards(rules, [{ name: "set.json", text }]);
const imp = (fields) => JSON.stringify({ cards: [{ name: "Imp", ...fields }] });
const having = (ability) => imp({ abilities: [ability] });
const doing = (effect) => having({ type: "action", effects: [effect] });
const hurting = (fields) => doing({ do: "damage", to: "self", amount: 1, ...fields });
function errorOf(text) {
  try {
    load(text);
  } catch (error) {
    return `${error.name} ${error.message}`;
  }
  return "loaded";
}

test.each([
  ["a byte order mark", `\uFEFF${cardText}`],
  ["Windows line ends", cardText.replaceAll("\n", "\r\n")],
  ["trailing spaces", cardText.replaceAll("\n", " \t\n")],
  ["no-break spaces", cardText.replaceAll(" ", "\u00A0")],
  ["blank lines", `\n${cardText.replaceAll("\n", "\n\n")}`],
  ["comments and a last comma", `// Core set\n${cardText.replace(/\]\s*\}\s*$/, ",]}")}`],
])("a file with %s loads the same", (_, text) => {
  expect(load(text).cards).toEqual(rulebook.cards);
});

test("an error names the file, the line, the card, the path and what was expected", () => {
  const text = '\uFEFF{ "cards": [\r\n  { "name": "Imp",\r\n    "stats": { "power": "2" } }\r\n] }';
  expect(errorOf(text)).toBe(
    'CardFileError set.json:3:25: card "Imp", stats.power: expected a number, but found "2"',
  );
});

test.each([
  ['{ "cards": [\n  { "name": "Imp" "type": "unit" }\n] }', "set.json:2:19: expected a comma"],
  ['{ "cards": [', 'set.json:1:13: expected a closing "]"'],
  ["{ “cards”: [] }", "set.json:1:3: expected a number, true, false, or text in straight"],
  ["", "set.json:1:1: expected a value"],
  ["{\0}\0", "looks like UTF-16"],
  [imp({ name: "Caf\uFFFD" }), "set.json:1:23: expected UTF-8"],
  ["[]", "set.json:1:1: expected an object"],
  ['{ "cards": [{}] }', "card 1, name: expected text, but it is missing"],
  ['{ "cards": [{ "name": "Imp", "name": "Elf" }] }', "name: expected this field only once"],
  ['{ "cards": [{ "name": "Imp" }, { "name": "Imp" }] }', "a name that no card in set.json has"],
  [imp({ colour: "red" }), 'colour: unknown field; expected one of "type", "name", "stats"'],
  [imp({ type: "land" }), 'type: expected one of "unit", "relic", "spell", but found "land"'],
  [imp({ stats: { speed: 1 } }), 'stats.speed: unknown field; expected one of "power"'],
  [imp({ stats: { power: 1.5 } }), "stats.power: expected a whole number, but found 1.5"],
  [having({ type: "static" }), 'abilities[0].type: expected one of "action", "trigger"'],
  [doing({ do: "burn" }), 'abilities[0].effects[0].do: expected one of "modify", "destroy"'],
  [
    doing({ do: "create", card: "Elf", zone: "field" }),
    'expected the name of a card, but found "Elf"',
  ],
  [
    doing({ do: "destroy", to: "you" }),
    'to: expected one of "self", "it", "cause", "same" or an object',
  ],
  [
    hurting({ amount: undefined }),
    'amount: expected a number or "event" or an object, but it is missing',
  ],
  [hurting({ to: { pick: "all", zone: "moon" } }), 'to.zone: expected one of "deck", "hand"'],
  [
    hurting({ amount: { op: "sum", of: [1, { count: { kind: "elf" } }] } }),
    'amount.of[1].count.kind: expected one of "unit", "spell"',
  ],
  [hurting({ amount: { count: { zone: "hand", kind: "unit" } } }), "would give its cards away"],
  [hurting({ if: { amount: 1 } }), 'if: expected "atLeast", "atMost"'],
  [hurting({ to: "it" }), 'to: expected "it" only in a trigger or replacement'],
  [hurting({ to: "same" }), 'to: expected "same" only after another effect'],
  [having({ type: "replacement", when: "dawn" }), 'expected "you" or "opponent"'],
  [having({ type: "replacement", when: "die", amount: 1 }), 'since "die" has none'],
])("wrong file %# is refused with its cause", (text, message) => {
  expect(errorOf(text)).toContain(message);
});

test("rules that contradict themselves are refused", () => {
  const faulty = (change) => () => loadCards({ ...rules, ...change }, []);
  expect(faulty({ effects: [damage, { ...damage }] })).toThrow('one effect is named "damage"');
  expect(faulty({ counters: ["power"] })).toThrow('stat or counter is named "power"');
  expect(faulty({ graveyard: "pit" })).toThrow('"pit" is not a zone');
});

test("the JSON Schema accepts the cards and rejects names that the game lacks", () => {
  const schema = z.fromJSONSchema(JSON.parse(JSON.stringify(cardFileJsonSchema(rules))));
  const accepts = (text) => schema.safeParse(JSON.parse(text)).success;
  expect([cardText, hurting({})].map(accepts)).toEqual([true, true]);
  expect(
    [doing({ do: "burn" }), hurting({ amount: { count: { zone: "moon" } } })].map(accepts),
  ).toEqual([false, false]);
});

test.each([
  ["Duelist", "When this card dies, deal X damage to your opponent, where X is this card's power."],
  ["Echo", "Abilities of friendly cards that trigger when something dies do so an extra time."],
  ["Chorus", "Abilities of cards trigger an extra time."],
  ["Captain", "Each other friendly unit gets +2 health."],
  ["Fencer", "Once per turn, deal 1 damage to a chosen enemy unit, 2 times."],
  ["Ward", "If you would be dealt damage by an enemy card, prevent that."],
  ["Lens", "If a unit would be dealt damage, instead make it that amount times 2."],
  [
    "Altar",
    "When you start a turn, if the number of wounded friendly units is 2 or more, heal you by 1.",
  ],
  ["Bolt", "Pay 2: Deal 2 damage to a chosen unit."],
  ["Spark", "Deal 1 damage to 2 random enemy units."],
  ["Surgery", "Deal 2 damage to a chosen unit, then heal the same target by 1."],
  ["Doom", "Destroy a chosen unit with power 2 or less."],
  ["Shrink", "A chosen unit has power set to 0 until the turn ends."],
  ["Egg", "When this card dies, you add an Echo to the field."],
])("the rules text of %s comes from its data", (name, text) => {
  expect(rulesText(rulebook, name)).toEqual([text]);
});

test("the kits' source names no card", () => {
  const source = ["abilities", "table"]
    .map((kit) => new URL(`../../../src/kits/${kit}/`, import.meta.url))
    .flatMap((folder) =>
      readdirSync(folder).map((file) => readFileSync(new URL(file, folder), "utf8")),
    )
    .join("\n");
  const namedIn = (text) =>
    [...rulebook.cards.keys()].filter((name) => new RegExp(`\\b${name}\\b`).test(text));
  expect(namedIn(source)).toEqual([]);
  expect(namedIn(`${source} if (card === "Wasp")`)).toEqual(["Wasp"]);
});
