import { readFileSync } from "node:fs";
import {
  action,
  createCards,
  loadCards,
  newBoard,
  playerAt,
  resolve,
  rulesText,
} from "facedown/kits/abilities";
import { expect, test } from "vitest";
import { rules } from "./skirmish/rules.ts";

const file = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
const page = file("../../../docs/card-rules.md");
const blocks = (language: string) =>
  page
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split("```")[0]);

test("the page's card plays as the page says", () => {
  const [text = ""] = blocks("json");
  const chance = { shuffle: <T>(items: readonly T[]) => [...items] };

  const rulebook = loadCards(rules, [{ name: "cards.json", text }]);
  const play = { rulebook, state: { board: newBoard(rulebook, 2) }, chance };
  const [beetle] = createCards(play, 0, "field", ["Bomb Beetle"]);
  if (beetle) resolve(play, action("damage", beetle.id, { amount: 1 }));

  expect(playerAt(play, 1).counters.wounds).toBe(2);
  expect(page).toContain(rulesText(rulebook, "Bomb Beetle")[0]);
});
