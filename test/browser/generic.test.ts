import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { game as kuhnPoker } from "../../examples/kuhn-poker.ts";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { DynastyRoom } from "../../rooms/dynasty/room.ts";
import { HoldemRoom } from "../../rooms/holdem/room.ts";
import { market } from "../lobby/market.ts";
import { browserTest, builtDemo, problemsOf, screenshot, visit } from "../support/browser.ts";
import { testServer } from "../support/server.ts";

const rooms = [gameRoom(market), gameRoom(kuhnPoker), gameRoom(ticTacToe), HoldemRoom, DynastyRoom];
const { url } = await testServer({ rooms, page: builtDemo() });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, seat, name) => page.locator(`li[data-seat="${seat}"] [data-field="${name}"]`);

async function playBot(page, game) {
  await page
    .getByRole("article", { name: game })
    .getByRole("button", { name: "Play a bot" })
    .click();
  await page.locator(".generic").waitFor();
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
  for (const game of [/tic.tac.toe/i, /kuhn/i]) {
    await playBot(page, game);
    await screenshot(page, `generic-${game.source.slice(0, 3)}`);
    const result = page.getByRole("region", { name: "Result" });
    const move = page.locator(".generic-offers:enabled button").first();
    while (
      await result
        .or(move)
        .waitFor()
        .then(() => result.isHidden())
    )
      await move.click();
    expect(await result.innerText()).toMatch(/win|draw/);
    await page.getByRole("link", { name: "All games", exact: true }).click();
  }
});

browserTest("a game that has a page can be opened on the generic table", async () => {
  const page = await visit(url, { route: "&table=generic" });
  for (const [game, name] of [
    ["holdem", "hold'em"],
    ["dynasty", "Dynasty"],
  ]) {
    await playBot(page, name);
    const move = page.locator(".generic-offers:enabled .row button").last();
    for (let made = 0; made < 2; made++) await move.click();
    await move.waitFor();
    expect(await field(page, 1, "hand").locator("dd").innerText()).toMatch(/^hidden/);
    await screenshot(page, `generic-${game}`);
    expect(await problemsOf(page)).toEqual([]);
    await page.getByRole("link", { name: "all games" }).click();
  }
});
