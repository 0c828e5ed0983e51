import { matchMaker } from "@colyseus/core";
import { randomBot } from "facedown";
import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { rooms } from "../../rooms/index.ts";
import { market } from "../lobby/market.ts";
import { roomOf } from "../room/wire.ts";
import { browserTest, builtDemo, problemsOf, screenshot, visit } from "../support/browser.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const MarketRoom = gameRoom(market, { bots: { easy: randomBot, hard: randomBot } });
const { url } = await testServer({
  rooms: [...rooms, MarketRoom, gameRoom(ticTacToe)],
  page: builtDemo(),
});

const shelf = (page, name) => page.getByRole("region", { name });
const start = (page, game, how) =>
  page.getByRole("article", { name: game }).getByRole("button", { name: how }).click();
const home = (page) => page.getByRole("link", { name: "Facedown: all games" }).click();
const matchIn = (page) => page.url().split("/").at(-1);

browserTest("a stranger's table appears, is joined, waits for me, and is replayed", async () => {
  const page = await visit(url);
  await shelf(page, "Open tables").getByText("Nobody is waiting").waitFor();
  const [ada, bo] = [await guest(url, "<i>Ada"), await guest(url, "Bo")];
  await ada.create("market", { private: true });
  await bo.create("backgammon", { bots: 1 });
  await bo.create("holdem", { rules: { smallBlind: 10, bigBlind: 20 } });
  const host = await ada.create("tic-tac-toe", { turnSeconds: 600 });
  const table = shelf(page, "Open tables").getByRole("link", { name: "<i>Ada" });
  expect(await table.innerText()).toMatch(/tic-tac-toe.*1 free seat · 10 minutes a turn/s);
  await shelf(page, "Open tables").getByText("Small blind: 10 · Big blind: 20").waitFor();
  expect(await shelf(page, "Open tables").getByRole("link").count()).toBe(2);

  await table.click();
  await page.getByText("Waiting for <i>Ada").waitFor();
  await host.until(({ update }) => update.turn);
  await home(page);
  await shelf(page, "Your matches").getByText("Waiting for <i>Ada").waitFor();
  await host.move("mark", { cell: 4 });
  await shelf(page, "Your matches").getByText("Your turn").waitFor();
  await shelf(page, "Being played").getByRole("link", { name: "Backgammon" }).waitFor();
  await screenshot(page, "lobby");
  expect(await problemsOf(page)).toEqual([]);
  expect(await page.getByRole("link", { name: "Inspector" }).count()).toBe(0);

  await host.act("resign");
  await shelf(page, "Recent replays").getByRole("link", { name: "won" }).click();
  await page.getByRole("heading", { name: "Replay: tic-tac-toe" }).waitFor();
});

browserTest("the set-up form makes the match that it describes", async () => {
  // The browser itself logs a refused join.
  const page = await visit(url, { allow: /status of 526/ });
  await start(page, "hold'em", "Set up");
  await page.getByLabel("Small blind").fill("50");
  await page.getByRole("button", { name: "Open the table" }).click();
  await page.getByRole("alert").getByText("Small blind: must not be more than Big blind").waitFor();
  await screenshot(page, "lobby-set-up");
  await page.keyboard.press("Escape");

  await start(page, "Market", "Set up");
  await page.getByLabel("Season").selectOption("Autumn");
  await page.getByLabel("Highest price").fill("12");
  await page.getByLabel("Haggling").check();
  await page.getByLabel("Their level").selectOption("Hard");
  await page.getByLabel("Time for a turn").selectOption("3 minutes");
  await page.getByLabel("Private").check();
  await page.getByRole("combobox", { name: "Seats" }).selectOption("3");
  await page.getByRole("combobox", { name: "Bots" }).selectOption("1");
  expect(await problemsOf(page)).toEqual([]);
  const asked = page.waitForRequest(/matchmake\/create/);
  await page.getByRole("button", { name: "Open the table" }).click();
  expect((await asked).postDataJSON().level).toBe("hard");
  await page.getByRole("button", { name: "Add a bot" }).click();
  await page.getByRole("heading", { name: "Your move" }).waitFor();
  expect(await (await fetch(`${url}/games/market/${matchIn(page)}`)).json()).toMatchObject({
    private: true,
    terms: {
      seats: 3,
      bots: 1,
      turnSeconds: 180,
      rules: { topPrice: 12, season: "autumn", haggling: true },
    },
  });
});

browserTest("a lost lobby is joined again, and a quick match finds whoever waits", async () => {
  const page = await visit(url);
  await shelf(page, "Open tables").getByText("Nobody is waiting").waitFor();
  const [lobby] = await matchMaker.query({ name: "lobby" });
  const away = page.getByText("The lobby cannot be reached").waitFor();
  await roomOf(lobby.roomId).disconnect();
  await away;
  const { room } = await (await guest(url, "Cy")).joinOrCreate("market", { pace: 0 });
  await page.getByRole("article", { name: "Market" }).getByText("1 open table").waitFor();
  await start(page, "Market", "Quick match");
  await page.getByText("Waiting for Cy").waitFor();
  expect(matchIn(page)).toBe(room.roomId);
});
