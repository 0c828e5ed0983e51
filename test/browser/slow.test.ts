import { Client } from "facedown/client";
import { BackgammonRoom } from "facedown/rooms/backgammon";
import { BazaarRoom } from "facedown/rooms/bazaar";
import { HoldemRoom } from "facedown/rooms/holdem";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished } from "vitest";
import { game } from "../../examples/tic-tac-toe.ts";
import {
  browserTest,
  builtDemo,
  problemsOf,
  screenshot,
  signedIn,
  visit,
} from "../support/browser.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { outOfView, SIZES } from "./in-view.ts";
import { button, ownMatch } from "./own-match.ts";

const clock = testClock();
const rooms = [gameRoom(game), HoldemRoom, BackgammonRoom, BazaarRoom];
const { url } = await testServer({ rooms, page: builtDemo(), clock });

const slow = (turnSeconds) => ({ turnSeconds, bankSeconds: 0, pace: 0 });
const shelf = (page, name) => page.getByRole("region", { name });

/** Waits for a condition, while the server's clock creeps on. */
const until = (check, ms = 100) =>
  expect.poll(() => clock.advance(ms).then(check), { timeout: 30_000 }).toBeTruthy();

async function looksRight(page, name) {
  await screenshot(page, name);
  expect(await problemsOf(page)).toEqual([]);
}

browserTest(
  "a player finds slow tables, plans, pauses, and comes back to what they missed",
  async () => {
    const [ada, bo] = [new Client(url), new Client(url)];
    await Promise.all([ada.signIn("Ada"), bo.signIn("Bo")]);
    async function boOpens(name, options) {
      const session = await bo.joinOrCreate(name, options);
      onTestFinished(() => session.close());
      return session;
    }
    const daily = await boOpens("tic-tac-toe", slow(86_400));
    const hourly = await boOpens("tic-tac-toe", slow(3600));
    const page = await visit(url, { storageState: signedIn(url, ada) });
    const show = (hash) => page.evaluate((to) => location.assign(to), hash);
    const sees = (text) => page.getByText(text).first().waitFor();
    async function find(span) {
      await show("#/");
      await button(page, "Find a slow table").click();
      await page.getByRole("combobox", { name: "Time for a turn" }).selectOption(span);
      await looksRight(page, "slow-find");
      await button(page, "Find or make a table").click();
    }

    // One table is taken from the list, one is found by its clock, and one is made and cancelled.
    const listed = shelf(page, "Slow tables").getByRole("link", { name: "1 day a turn" });
    await until(() => listed.isVisible());
    await listed.click();
    await sees("Waiting for Bo");
    await daily.move("mark", { cell: 0 });
    await sees("Your move");
    await find("1 hour");
    await sees("Waiting for Bo");
    expect(page.url()).toContain(hourly.id);
    await find("7 days");
    await sees("Waiting for players");
    await hourly.move("mark", { cell: 0 });
    await show("#/");
    const own = shelf(page, "Your matches").getByRole("link");
    await expect.poll(() => page.title()).toBe("(2) Facedown");
    await button(page, "Cancel").waitFor();
    expect(await own.first().getAttribute("href")).toContain(hourly.id);
    expect(await own.first().innerText()).toContain("Move by");
    await looksRight(page, "slow-lobby");
    await button(page, "Cancel").click();
    await button(page, "Yes, close the table").click();
    await expect.poll(() => own.count()).toBe(2);

    await own.first().click();
    await page.getByText("Play has moved on.").waitFor();
    await button(page, "Got it").click();
    await button(page, "Choose place 4").click();
    await button(page, "Menu").click();
    await button(page, "Set moves in advance").click();
    await sees("Mark the free cell. They count from 0 to 8");
    await button(page, "Mark 1").click();
    await button(page, "Mark 2").click();
    await looksRight(page, "slow-plan");
    await button(page, "Set these moves").click();
    await sees("Set in advance: Mark 1, or else Mark 2.");
    await looksRight(page, "slow-planned");
    await page.getByRole("link", { name: "Next match" }).click();
    await sees("Your move");
    expect(page.url()).toContain(daily.id);
    await hourly.move("mark", { cell: 1 });
    await until(() => hourly.state.cells[2] === 1);

    await button(page, "Menu").click();
    await button(page, "Ask for a pause").click();
    await sees("You asked for a pause.");
    await show("#/");
    await until(() => daily.pause);
    await daily.act("pause");
    await own.filter({ hasText: "Paused" }).waitFor();
    await expect.poll(() => page.title()).toBe("Facedown");
    await show(`#/play/tic-tac-toe/${daily.id}`);
    const missed = shelf(page, "Since you left").getByRole("log").locator("p");
    await missed.first().waitFor();
    expect(await missed.allInnerTexts()).toEqual(["Bo wants a pause.", "The clocks stop."]);
    await page.getByRole("banner").getByText("paused").waitFor();
    expect(await page.getByRole("timer").count()).toBe(0);
    await expect.poll(() => page.title()).toMatch(/^Paused/);
    await looksRight(page, "slow-paused");
    await button(page, "Resume").click();
    await sees("The clocks start sooner if Bo resumes.");
    await daily.act("resume");
    await page.getByRole("banner").getByRole("timer").waitFor();
    await daily.act("pause");
    await button(page, "Agree to pause").click();
    await until(() => daily.pause?.until);
    await page.getByRole("link", { name: "Replay from there" }).click();
    await page.locator('.stage[data-step="4"]').waitFor();
    await show(`#/watch/tic-tac-toe/${daily.id}`);
    await sees("Only spectators can read you now.");

    // Whoever has the button, Bo is to speak when Ada ticks the box.
    const table = await boOpens("holdem", { ...slow(3600), seats: 2, rules: { autoBlinds: true } });
    await show(`#/play/holdem/${table.id}`);
    await button(page, "Sit down with 1,000").click();
    await until(() => table.waiting.length > 0);
    if (!table.turn) await page.getByRole("button", { name: /^Call/ }).click();
    await page.getByLabel("Check or fold").click();
    await until(async () => (await ada.get(`/games/holdem/${table.id}/turn`)).plan);
    await looksRight(page, "holdem-check-or-fold");
    await table.move("raise", { to: 100 });
    await until(() => page.getByRole("log").getByText("Ada folds").isVisible());

    // With a stake, nobody plays for someone who keeps missing their turns.
    const staked = await ada.create("backgammon", { ...slow(5), bots: 1, rules: { stake: 10 } });
    await show(`#/play/backgammon/${staked.id}`);
    await page.locator(".stage .you").first().waitFor();
    await until(() => page.getByText("Play now, or you forfeit.").isVisible(), 1000);
    await screenshot(page, "last-wait");
    await clock.advance(10_000);
    await sees("By forfeit.");
  },
);

const SMALL_PHONE = { width: 390, height: 720 };

browserTest("on a phone, what was missed and a pause leave a poker turn in view", async () => {
  const [ada, bo] = [new Client(url), new Client(url)];
  await Promise.all([ada.signIn("Ada"), bo.signIn("Bo")]);
  const table = await bo.create("holdem", { ...slow(3600), seats: 2, rules: { autoBlinds: true } });
  onTestFinished(() => table.close());
  const route = `#/play/holdem/${table.id}`;
  const page = await visit(url, { route, storageState: signedIn(url, ada), viewport: SMALL_PHONE });
  await button(page, "Sit down with 1,000").click();
  await until(() => table.waiting.length > 0);
  if (!table.turn) await page.getByRole("button", { name: /^Call/ }).click();
  await page.getByLabel("Check or fold").waitFor();
  await page.getByRole("link", { name: "all games" }).click();
  await shelf(page, "Your matches").waitFor();
  await until(() => table.turn);
  for (const name of Array(4).fill(["pause", "resume"]).flat()) {
    expect(await table.act(name)).toHaveProperty("step");
  }
  await table.move("raise", { to: 100 });
  await page.goBack();

  async function expectTurnInView() {
    await button(page, "Fold").waitFor();
    const fromTheTop = () => page.evaluate(() => scrollTo(0, 0)).then(() => outOfView(page));
    await expect.poll(fromTheTop).toEqual([]);
  }
  await shelf(page, "Since you left").waitFor();
  await expectTurnInView();
  // Where the two cannot both fit, the page scrolls to the turn as soon as the notice comes.
  await page.setViewportSize(SIZES[2]);
  await page.evaluate(() => scrollTo(0, 0));
  await table.act("pause");
  await button(page, "Agree to pause").waitFor();
  await expect.poll(() => outOfView(page)).toEqual([]);
  await page.setViewportSize(SMALL_PHONE);
  await page.getByRole("button", { name: /^Read all/ }).click();
  expect(await page.getByRole("dialog").getByText("Bo wants a pause.").count()).toBe(4);
  await button(page, "Close").click();
  await button(page, "Got it").click();
  await button(page, "Agree to pause").click();
  await button(page, "Resume").waitFor();
  await expectTurnInView();

  await button(page, "Rules").click();
  expect(await page.getByRole("dialog").innerText()).toContain("three turns in a row");
});

browserTest("on a phone, a move that is set in advance shows with its button", async () => {
  const page = await ownMatch(
    url,
    "bazaar",
    { ...slow(3600), seats: 3 },
    { viewport: SMALL_PHONE },
  );
  for (const name of ["Bo", "Cy"]) {
    await (await guest(url, name)).joinById(page.url().split("/").at(-1));
  }
  await button(page, "End turn").click();
  await page.getByText("Bo's turn.").waitFor();
  await button(page, "Menu").click();
  await button(page, "Set moves in advance").click();
  await button(page.getByRole("dialog"), "End turn").click();
  const bottom = async () => {
    const { y, height } = await button(page, "Set these moves").boundingBox();
    return y + height;
  };
  await expect.poll(bottom).toBeLessThan(SMALL_PHONE.height);
  await button(page, "Set these moves").click();
  await page.getByText("Set in advance: End turn.").waitFor();
});
