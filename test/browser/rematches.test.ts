import { join } from "node:path";
import { Client } from "facedown/client";
import { expect } from "vitest";
import { browserTest, problemsOf, screenshot, signedIn, visit } from "../support/browser.ts";
import { spawnServer } from "../support/process.ts";
import { scratchFolder } from "../support/server.ts";
import { button } from "./own-match.ts";

const DATABASE_URL = `sqlite:${join(scratchFolder(), "rematches.db")}`;
const WHILE_DOWN = /ERR_CONNECTION|ERR_EMPTY|WebSocket|status of 5|[Rr]econnect/;

const idOf = (page) => page.url().split("/").at(-1);
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function sitDown(page, label) {
  await button(page, label).click();
  await button(page, "Sit down for 10").click();
}

async function ask(page, other) {
  await sitDown(page, "Rematch");
  await page.getByText(`Waiting for ${other} to accept the rematch.`).waitFor();
  return idOf(page);
}

browserTest("two browsers take five rematches, with reloads, replays and a restart", async () => {
  const server = await spawnServer({ DATABASE_URL });
  const { url, port } = server;
  const clients = [new Client(url), new Client(url)];
  await Promise.all([clients[0].signIn("Ada"), clients[1].signIn("Bo")]);
  const chips = async (at) => {
    const { balance, atTables } = await clients[at].get("/me");
    return [balance, atTables];
  };
  const terms = { private: true, pace: 0, rules: { points: 1, stake: 10 } };
  const first = await clients[0].create("backgammon", terms);
  (await clients[1].join("backgammon", first.id)).close();
  first.close();
  const route = `#/play/backgammon/${first.id}`;
  const [ada, bo] = await Promise.all(
    clients.map((client) =>
      visit(url, { route, storageState: signedIn(url, client), allow: WHILE_DOWN }),
    ),
  );

  const played = [];
  /** Both must be seated in one new match, in other seats than last time. Ada then gives it up. */
  async function play() {
    const seat = played.length % 2;
    await ada.locator(`.stage .plate[data-seat="${seat}"] .you`).waitFor();
    await bo.locator(`.stage .plate[data-seat="${1 - seat}"] .you`).waitFor();
    expect(idOf(bo)).toBe(idOf(ada));
    expect(played).not.toContain(idOf(ada));
    played.push(idOf(ada));
    await button(ada, "Resign").click();
    if (played.length === 1) await screenshot(ada, "backgammon-two-resignations");
    await button(ada, "Give up the match").click();
    await button(ada, "Yes, resign and lose").click();
    await ada.getByText("You lost 10 chips.").waitFor();
    await bo.getByText("You won 10 chips.").waitFor();
  }
  await play();

  // The offer and the chat outlive the other player's reload.
  await ada.getByLabel("Say something").fill("Again?");
  await button(ada, "Send").click();
  await bo.getByText("Again?").waitFor();
  await ask(ada, "Bo");
  await screenshot(ada, "rematch-waiting");
  expect(await problemsOf(ada)).toEqual([]);
  await bo.reload();
  await bo.getByText("Again?").waitFor();
  await sitDown(bo, "Accept rematch");
  await play();

  // It is made while the other player is in the replay, and the asker reloads.
  await follow(bo, "Replay");
  await ask(ada, "Bo");
  await ada.reload();
  await ada.getByText("Waiting for Bo to accept").waitFor();
  await follow(bo, "Go to the match");
  await sitDown(bo, "Accept rematch");
  await play();

  // The asker opens the replay, which withdraws the offer. Coming back takes no chips unasked.
  const offered = await ask(ada, "Bo");
  await bo.getByText("Ada wants a rematch.").waitFor();
  await follow(ada, "Back to the last match");
  await follow(ada, "Replay");
  expect(await ask(bo, "Ada")).toBe(offered);
  await ada.evaluate(() => history.go(-2));
  await ada.getByRole("dialog", { name: "Take a seat" }).waitFor();
  expect(await chips(0)).toEqual([9970, 0]);
  await button(ada, "Close").click();
  await ada.getByText("There is a free seat.").waitFor();
  await follow(ada, "Back to the last match");
  await sitDown(ada, "Accept rematch");
  await play();

  // The server is killed while the offer stands.
  await ask(bo, "Ada");
  await server.stop();
  await ada.getByText("Reconnecting…").waitFor();
  await spawnServer({ DATABASE_URL, PORT: port });
  await ada.getByText("Reconnecting…").waitFor({ state: "hidden" });
  await sitDown(ada, "Accept rematch");
  await play();

  // Both ask at once.
  for (const page of [ada, bo]) await button(page, "Rematch").click();
  await Promise.all([ada, bo].map((page) => button(page, "Sit down for 10").click()));
  await play();

  await ada.goBack();
  await follow(ada, "Go to the rematch");
  expect(idOf(ada)).toBe(played[5]);
  expect([await chips(0), await chips(1)]).toEqual([
    [9940, 0],
    [10_060, 0],
  ]);
});
