import Sqlite from "better-sqlite3";
import { expect } from "vitest";
import { BackgammonRoom } from "../../rooms/backgammon/room.ts";
import { HoldemRoom } from "../../rooms/holdem/room.ts";
import {
  browserTest,
  builtDemo,
  PHONE,
  problemsOf,
  screenshot,
  visit,
} from "../support/browser.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url, databaseUrl } = await testServer({
  rooms: [HoldemRoom, BackgammonRoom],
  page: builtDemo(),
});

const button = (page, name) => page.getByRole("button", { name });
const texts = async (found) => (await found.allTextContents()).map((text) => text.trim());

browserTest("the wallet pages its ledger, and a receipt shows a changed entry", async () => {
  const page = await visit(url, { route: "#/wallet", viewport: PHONE });
  await page.getByText("None yet.").waitFor();
  const token = await page.evaluate(() => JSON.parse(localStorage["facedown:guest:"]).token);
  const me = await guest(url, undefined, token);
  const kept = await me.create("holdem", { buyIn: 300 });
  for (let amount = 1; amount <= 9; amount++) await kept.act("topUp", { amount });

  const { room } = await (await guest(url, "Ada")).create("holdem");
  await page.goto(page.url().replace("wallet", `play/holdem/${room.roomId}`));
  await button(page, "Sit down with 1,000").click();
  await button(page, "Leave").click();
  await button(page, "Cash out").click();
  await page.getByText("Cashed out 1,000: the ledger agrees").waitFor();
  expect(await texts(page.locator("dd b"))).toEqual(["9,655", "345", "10,000"]);
  const seat = page
    .getByRole("region", { name: "Your chips" })
    .getByRole("link", { name: "table" });
  expect(await seat.getAttribute("href")).toBe(`#/play/holdem/${kept.room.roomId}`);
  const left = page.getByRole("row", { name: "Bought in for 1,000" }).getByRole("link");
  expect(await left.getAttribute("href")).toBe(`#/replay/holdem/${room.roomId}`);
  await screenshot(page, "wallet");
  expect(await problemsOf(page)).toEqual([]);

  await button(page, "Older").click();
  await page.getByText("The house gave you").waitFor();
  expect(await texts(page.locator("tbody b"))).toEqual([
    "Topped up by 1",
    "Bought in for 300",
    "The house gave you 10,000",
  ]);

  const database = new Sqlite(databaseUrl.replace("sqlite:", ""), { timeout: 10_000 });
  const edit = `update ledger set amount = 999 where "match" = ? and kind = 'buy-in'`;
  database.prepare(edit).run(room.roomId);
  database.close();
  await page.reload();
  await page.getByText("The ledger does not match this").waitFor();
  await page.getByRole("link", { name: "Find a game" }).click();
  await page.getByRole("link", { name: "Wallet 9,655 chips" }).waitFor();
  expect(await problemsOf(page)).toEqual([]);

  // A table that has not started is not drawn, so its menu must give the chips back.
  await page.goto(`${page.url()}play/holdem/${kept.room.roomId}`);
  await button(page, "Menu").click();
  await button(page, "Leave the table").click();
  await page.getByRole("link", { name: "Wallet 10,000 chips" }).waitFor();
});

browserTest("a link to a match with a stake takes no chips unasked", async () => {
  const page = await visit(url, { route: "#/wallet" });
  async function follow(stake) {
    const host = await guest(url, "Ada");
    const { room } = await host.create("backgammon", { private: true, rules: { stake } });
    await page.evaluate((id) => location.assign(`#/play/backgammon/${id}`), room.roomId);
  }
  await follow(9000);
  await button(page, "Close").click();
  await page.getByRole("link", { name: "Sit down" }).click();
  await page.getByText("Your wallet holds 10,000 chips.").waitFor();
  await button(page, "Sit down for 9,000").click();
  await page.locator(".stage .you").waitFor();

  await follow(2000);
  await page.getByText("Your wallet holds 1,000 chips, and this takes 2,000.").waitFor();
  expect(await button(page, "Sit down").count()).toBe(0);
});

browserTest(
  "a quick match asks first, takes a small wallet, and has a way on from an empty one",
  async () => {
    const page = await visit(url);
    await page.getByRole("link", { name: "Wallet 10,000 chips" }).waitFor();
    const token = await page.evaluate(() => JSON.parse(localStorage["facedown:guest:"]).token);
    const me = await guest(url, undefined, token);
    const stake = (chips) => me.create("backgammon", { private: true, rules: { stake: chips } });
    const first = await stake(9400);
    await page.getByRole("link", { name: "Wallet 600 chips" }).waitFor();
    const quick = button(page.getByRole("article", { name: "hold'em" }), "Quick match");
    await quick.click();
    await page.getByText("Blinds 5/10").waitFor();
    await button(page, "Sit down with 600").waitFor();
    expect(await me.get("/me")).toMatchObject({ balance: 600 });
    await button(page, "Close").click();

    const rival = await guest(url, "Rival");
    for (const match of [first, await stake(600)]) {
      await rival.joinById(match.room.roomId);
      await match.until(({ state }) => state.round > 0);
      await match.act("resign");
    }
    await quick.click();
    await page.getByText("Your wallet holds 0 chips, and this takes 200.").waitFor();
    await screenshot(page, "out-of-chips");
    await button(page, "Ask the house for more chips").click();
    await button(page, "Sit down with 1,000").click();
    await page.locator(".plate .you").waitFor();
  },
);
