import { expect } from "vitest";
import { ArenaRoom } from "../../rooms/arena/room.ts";
import { DealerRoom } from "../../rooms/dealer/room.ts";
import { browserTest, builtDemo, PHONE, problemsOf, screenshot } from "../support/browser.ts";
import { testServer } from "../support/server.ts";
import { button, isAsked, ownMatch } from "./own-match.ts";

const { url } = await testServer({ rooms: [ArenaRoom, DealerRoom], page: builtDemo() });

const CONTROLS = ".numero-pick, .numero-prompt button";
/** In order of preference. Each leads on to the end of a turn. */
const PRESSES = [
  ".numero-centre.asked [aria-pressed=false]:not([aria-label^=wild])",
  ".numero-prompt [value=build]",
  ".numero-prompt .primary",
  ".numero-hand [aria-pressed=false]:not([aria-label^=wild])",
  "[aria-label^=wild][aria-pressed=false]",
  ".numero-prompt button",
];

/** Presses the best enabled control, from inside the page, which costs far less than the mouse. */
const pick = (page) =>
  page.evaluate(
    (all) =>
      all
        .map((one) => document.querySelector(`${one}:enabled`))
        .find(Boolean)
        .click(),
    PRESSES,
  );

/** Picks until something can be pressed, and says whether that came before the end. */
async function playUntil(page, target) {
  while (await isAsked(page, CONTROLS)) {
    if (target && (await target.count()) > 0) return true;
    await pick(page);
  }
  return false;
}

const cellsOf = async (row) =>
  (await row.locator("td").allTextContents()).map((text) => Number(text.replace("−", "-")));

browserTest("a round of the arena is played to its end against three bots", async () => {
  const rules = { level: 2, rounds: 1, stake: 10 };
  const page = await ownMatch(url, "arena", { rules, seats: 4, bots: 3 });
  await isAsked(page, CONTROLS);
  expect(await page.locator(".numero-hand button").count()).toBe(5);
  expect(await page.getByRole("img", { name: "5 in hand" }).count()).toBe(3);
  expect(await page.locator(".numero-centre button:enabled").count()).toBe(0);
  expect(await page.locator(".numero-heading").innerText()).toMatch(/Round 1 of 1.*40/s);
  await pick(page);
  await button(page, "Discard").waitFor();
  await screenshot(page, "arena-card");
  expect(await problemsOf(page)).toEqual([]);

  await playUntil(page);
  const [won, clears, held, score] = await cellsOf(page.getByRole("row", { name: "Ada" }));
  expect(score).toBe(won + clears + held);
  expect(await page.locator(".numero-own .numero-points").textContent()).toBe(`${score}points`);
  await screenshot(page, "arena-over");
  await button(page, "Scores").click();
  await page.getByRole("dialog").getByText("Round 1").waitFor();
  expect(await problemsOf(page)).toEqual([]);
});

browserTest("the solitaire shows its sums, can cancel, and ends on a score", async () => {
  const page = await ownMatch(url, "dealer", { rules: { level: 4 } }, { viewport: PHONE });
  await isAsked(page, CONTROLS);
  const table = () => page.locator(".numero-centre, .numero-hand").allTextContents();
  const dealt = await table();
  await button(page, "Rules").click();
  await page.getByText("Frank Drysdale, and its name is his trademark").waitFor();
  await page.getByText("You win with 15 points or more.").waitFor();
  await screenshot(page, "dealer-help");
  await page.keyboard.press("Escape");

  expect(await playUntil(page, page.locator(".numero-prompt .primary:enabled"))).toBe(true);
  const card = await page.locator(".numero-hand [aria-pressed=true]").textContent();
  const piles = await page.locator(".numero-centre [aria-pressed=true]").count();
  const sums = await page.locator(".numero-line.closed").allTextContents();
  const terms = sums.flatMap((sum) => sum.replace(` = ${card}`, "").split(" + ").map(Number));
  expect(terms).toHaveLength(piles);
  expect(terms.reduce((a, b) => a + b)).toBe(card * sums.length);
  await screenshot(page, "dealer-sum");
  expect(await problemsOf(page)).toEqual([]);
  await button(page, "Cancel").press("Enter");
  await page.locator(".numero-pick:focus").waitFor();
  expect(await table()).toEqual(dealt);

  await playUntil(page);
  const [, , , score] = await cellsOf(page.getByRole("row", { name: "Ada" }));
  expect(await page.locator(".result h2").innerText()).toMatch(
    new RegExp(
      `^${score >= 15 ? "(A win|The deck is beaten)" : "No take is left"}: ${score} point`,
    ),
  );
  await screenshot(page, "dealer-over");
  await button(page, "Play again").click();
  await page.getByText(/Pick a card to take with|Only a wild card can make a take/).waitFor();
});
