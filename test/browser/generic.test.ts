import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { game as kuhnPoker } from "../../examples/kuhn-poker.ts";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { DynastyRoom } from "../../rooms/dynasty/room.ts";
import { HoldemRoom } from "../../rooms/holdem/room.ts";
import { market } from "../lobby/market.ts";
import { adding } from "../recovery/adding.ts";
import { browserTest, builtDemo, problemsOf, screenshot, visit } from "../support/browser.ts";
import { testServer } from "../support/server.ts";
import { ownMatch } from "./own-match.ts";

const fines = adding("fines", {
  declared: { events: { forfeited: {} } },
  onAdd: ({ emit, seat }, amount) => emit("forfeited", { seat, amount }),
});
const rooms = [
  gameRoom(fines),
  gameRoom(market),
  gameRoom(kuhnPoker),
  gameRoom(ticTacToe),
  HoldemRoom,
  DynastyRoom,
];
const { url } = await testServer({ rooms, page: builtDemo() });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, seat, name) => page.locator(`li[data-seat="${seat}"] [data-field="${name}"]`);

async function playBot(page, game) {
  await page
    .getByRole("article", { name: game })
    .getByRole("button", { name: "Play a bot" })
    .click();
  const sit = page.getByRole("button", { name: "Sit down" });
  await sit.or(page.locator(".generic")).waitFor();
  if (await sit.isVisible()) await sit.click();
  await page.locator(".generic").waitFor();
}

/** Makes the first move on offer, picking values until there is one, and waits for its step. */
async function makeAnyMove(page) {
  const offers = page.locator(".generic-offers:enabled").first();
  const ready = offers.locator(".primary:enabled");
  const pick = offers.locator('[aria-pressed="false"]:enabled, fieldset:not(:has(:checked)) label');
  await offers.waitFor();
  while ((await ready.count()) === 0) await pick.first().click();
  const step = await page.locator(".stage").getAttribute("data-step");
  await ready.first().click();
  await page.locator(`.stage:not([data-step="${step}"])`).waitFor();
}

browserTest("every kind of choice can be made, and the replay shows what it changed", async () => {
  const page = await visit(url);
  await playBot(page, "Market");
  expect(await field(page, 0, "goods").innerText()).toMatch(/only you.*<b>salt/s);
  expect(await field(page, 1, "goods").locator("dd").innerText()).toBe("hidden");
  await button(page, "Whistle low").click();
  await page.getByRole("log").getByText("Whistled: tune low").waitFor();

  expect(await page.getByRole("form", { name: /^Trade, way \d of 2/ }).count()).toBe(2);
  const form = page.getByRole("form", { name: "Trade, way 2 of 2" });
  await form.getByRole("button", { name: "tea" }).click();
  await form.getByRole("radio", { name: "night" }).check();
  expect(await button(form, "Trade").isDisabled()).toBe(true);
  await form.getByRole("button", { name: "salt" }).click();
  expect(await form.getByRole("button", { name: "silk" }).isDisabled()).toBe(true);
  await form.getByRole("spinbutton").fill("10");
  expect(await button(form, "Trade").isDisabled()).toBe(true);
  await form.getByRole("spinbutton").fill("7");
  await screenshot(page, "generic-choices");
  expect(await problemsOf(page)).toEqual([]);
  await button(form, "Trade").click();
  await page.getByText("Traded: goods tea, <b>salt; price 7; stall night").waitFor();

  await page.getByRole("link", { name: "Replay", exact: true }).click();
  await button(page, "Last step").click();
  await page.getByText("The match is over.").waitFor();
  await button(page, "Previous step").click();
  await field(page, 0, "coins").getByText("0", { exact: true }).waitFor();
  expect(await page.locator(".changed").count()).toBe(0);
  await button(page, "Next step").click();
  await field(page, 0, "coins").and(page.locator(".changed")).getByText("was 0").waitFor();
  await screenshot(page, "generic-replay");
});

browserTest("the examples are played to their end with no page of their own", async () => {
  const page = await visit(url);
  const result = page.getByRole("region", { name: "Result" });
  const next = result.or(page.getByRole("heading", { name: "Your move" }));
  async function playOut() {
    for (await next.waitFor(); await result.isHidden(); await next.waitFor())
      await makeAnyMove(page);
    expect(await result.innerText()).toMatch(/win|draw/);
    await page.getByRole("link", { name: "All games", exact: true }).click();
  }

  await playBot(page, /tic.tac.toe/i);
  await button(page, "Choose place 4").click();
  await page.locator('.stage[data-step="4"]').waitFor();
  expect(await page.locator(".board li").nth(4).innerText()).toMatch(/^4\s+0$/);
  expect(await page.locator(".board button").count()).toBe(7);
  await screenshot(page, "generic-tic-tac-toe");
  await playOut();

  await playBot(page, /kuhn/i);
  expect(await field(page, 0, "card").locator("dd").innerText()).toMatch(/^1[123]\b/);
  expect(await field(page, 1, "card").locator("dd").innerText()).toBe("hidden");
  await playOut();
});

browserTest("a game that has a page can be opened on the generic table", async () => {
  const page = await visit(url, { route: "&table=generic" });
  for (const [game, name] of [
    ["holdem", "hold'em"],
    ["dynasty", "Dynasty"],
  ]) {
    await playBot(page, name);
    await page.getByRole("heading", { name: "Your move" }).waitFor();
    expect(await field(page, 1, "hand").locator("dd").innerText()).toMatch(/^hidden/);
    await screenshot(page, `generic-${game}`);
    expect(await problemsOf(page)).toEqual([]);
    await makeAnyMove(page);
    await page.getByRole("link", { name: "all games" }).click();
  }
});

browserTest("a game's own event is not taken for ours of the same name", async () => {
  const page = await ownMatch(url, "fines", { bots: 1 });
  await makeAnyMove(page);
  await expect.poll(() => page.getByRole("log").first().textContent()).toMatch(/forfeited/i);
  expect(await page.locator("body").textContent()).not.toMatch(/forfeits|out of this match/);
});
