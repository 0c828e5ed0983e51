import { join } from "node:path";
import { expect } from "vitest";
import { PokerMarioKartRoom } from "../../rooms/poker-mario-kart/room.ts";
import {
  browserTest,
  builtDemo,
  DESKTOP,
  PHONE,
  problemsOf,
  screenshot,
  visit,
} from "../support/browser.ts";
import { spawnServer } from "../support/process.ts";
import { scratchFolder, testServer } from "../support/server.ts";
import {
  card,
  handOf,
  isAsked,
  moveByKeys,
  moveByMouse,
  playOut,
  press,
  stageOf,
  tabTo,
} from "./kart.ts";

const demo = builtDemo();
const folder = scratchFolder();
const { url } = await testServer({ rooms: [PokerMarioKartRoom], page: demo });

const HIDDEN = Array(5).fill("face-down card");
const SEEN = Array(5).fill(expect.stringMatching(/ of (clubs|diamonds|hearts|spades)$/));
const logOf = (page) => page.getByRole("log", { name: "Events" }).locator("p").allTextContents();
const idOf = (page) => page.url().split("/").at(-1);
const reaches = (page, step) => page.locator(`.stage[data-step="${step}"]`).waitFor();

async function againstBot(address, options = {}) {
  const page = await visit(address, options);
  await press(card(page), "Play a bot");
  await isAsked(page);
  return page;
}

browserTest("a match against a bot is played to its end, and its replay agrees", async () => {
  const page = await againstBot(url);
  const dealt = await handOf(page, "near");
  expect([dealt, await handOf(page, "far")]).toEqual([SEEN, HIDDEN]);
  await expect.poll(() => page.title()).toBe("Your turn · Poker Mario Kart · Facedown");
  await press(page, "Rules");
  expect(await page.getByRole("dialog").locator(".kart-entry").count()).toBe(15);
  await page.keyboard.press("Escape");

  await playOut(page);
  for (const viewport of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    const feed = page.getByRole("log", { name: "Events" });
    const [box, last] = [await feed.boundingBox(), await feed.locator("p").last().boundingBox()];
    expect(last.y).toBeLessThan(box.y + box.height);
  }
  const { result, step } = await (
    await fetch(`${url}/games/poker-mario-kart/${idOf(page)}`)
  ).json();
  const headline = { 0: "You win!", 1: "Bot 2 wins" }[result.winners[0]] ?? "A draw";
  expect(await page.locator(".result h2").textContent()).toBe(headline);
  expect(await page.locator(".kart-purse b").allTextContents()).toEqual(
    result.scores.toReversed().map(String),
  );
  expect(await handOf(page, "far")).toEqual(SEEN);
  expect(await problemsOf(page)).toEqual([]);
  await screenshot(page, "kart-result");
  const log = await logOf(page);
  expect(log).toContain("Round 1 is over.");
  expect(log).toContainEqual(expect.stringMatching(/ takes \d+ chips: .+ beats? /));

  await page.getByRole("link", { name: "Replay" }).click();
  await page.getByText("Before the first move").waitFor();
  await page.keyboard.press("End");
  await reaches(page, step);
  expect(await logOf(page)).toEqual(log);
  await page.keyboard.press("ArrowLeft");
  await reaches(page, step - 1);
  await page.getByRole("slider").fill("2");
  await reaches(page, 2);
  expect([await handOf(page, "near"), await handOf(page, "far")]).toEqual([dealt, HIDDEN]);
  expect(await logOf(page)).not.toContain("Round 1 is over.");
  expect(await page.locator(".kart-answer").count()).toBe(0);
  expect(await problemsOf(page)).toEqual([]);
  await screenshot(page, "kart-replay");
  await page.getByRole("slider").fill(String(step - 4));
  await press(page, "Play");
  await reaches(page, step);
});

browserTest(
  "two friends, one with only a keyboard, play, chat and meet for a rematch",
  async () => {
    const ada = await visit(url);
    await press(card(ada), "Invite a friend");
    const route = new URL(await ada.getByLabel("Send this link").inputValue()).hash;
    const bo = await visit(url, { route });
    await isAsked(bo);
    const cy = await visit(url, { route, viewport: PHONE });
    await cy.getByText("Every seat is taken").waitFor();
    expect([await handOf(cy, "near"), await handOf(cy, "far")]).toEqual([HIDDEN, HIDDEN]);
    expect([await handOf(bo, "near"), await handOf(bo, "far")]).toEqual([SEEN, HIDDEN]);

    const markup = `<img src=x onerror="document.title='hacked'"> <b>good luck</b>`;
    await tabTo(bo, bo.getByRole("textbox", { name: "Say something" }));
    await bo.keyboard.insertText(markup);
    await bo.keyboard.press("Enter");
    for (const page of [ada, cy]) {
      const chat = page.getByRole("log", { name: "Chat" });
      await chat.getByText(markup).waitFor();
      expect(await chat.locator("img, b").count()).toBe(0);
    }

    for (const phase of ["itemPlay", "draw"]) {
      await ada.locator(`.stage[data-phase=${phase}]`).waitFor();
      await moveByMouse(ada);
      await ada.getByText("Your choice is sealed.").waitFor();
      await screenshot(ada, `kart-sealed-${phase}`);
      await moveByKeys(bo);
    }
    await cy.getByText("Round 1 is over.").waitFor();
    expect(await problemsOf(cy)).toEqual([]);

    for (const name of ["Menu", "Resign", "Yes, resign"]) {
      await tabTo(bo, bo.getByRole("button", { name }));
      await bo.keyboard.press("Enter");
    }
    await ada.getByText("You win!").waitFor();
    await cy.locator(".result").waitFor();
    expect(await cy.getByRole("button", { name: "Rematch" }).count()).toBe(0);

    const first = idOf(ada);
    await press(ada, "Rematch");
    await ada.getByText("Waiting for players").waitFor();
    await bo.getByText("wants a rematch").waitFor();
    await cy.close();
    await bo.reload();
    await tabTo(bo, bo.getByRole("button", { name: "Accept rematch" }));
    await screenshot(bo, "kart-rematch");
    await bo.keyboard.press("Enter");
    for (const page of [ada, bo]) await page.locator(".kart-answer").waitFor();
    expect(idOf(bo)).toBe(idOf(ada));
    expect(idOf(bo)).not.toBe(first);
  },
);

browserTest("a match carries on after a reload, and after its server is killed", async () => {
  const env = { DATABASE_URL: `sqlite:${join(folder, "killed.db")}` };
  const server = await spawnServer(env);
  const page = await againstBot(server.url, { allow: /ERR_CONNECTION|WebSocket connection/ });
  await moveByMouse(page);
  await page.locator(".stage[data-phase=draw]").waitFor();
  const table = async () => [await handOf(page, "near"), await logOf(page)];
  const before = await table();

  await page.reload();
  await isAsked(page);
  expect(await table()).toEqual(before);

  await server.stop("SIGKILL");
  await page.getByText("Reconnecting").waitFor();
  await screenshot(page, "kart-reconnecting");
  await press(page, "Keep all five");
  expect(await table()).toEqual(before);
  await spawnServer({ ...env, PORT: server.port });
  await page.getByText("Round 1 is over.").waitFor();
  expect(await page.getByText("Reconnecting").count()).toBe(0);
  expect((await logOf(page)).filter((line) => /^Guest \d+ keeps all five/.test(line))).toHaveLength(
    1,
  );
});

browserTest("events are played out in order, but not under reduced motion", async () => {
  async function played(reducedMotion) {
    const page = await visit(url, { pace: 0.1, reducedMotion });
    await page.evaluate(() => {
      window.played = new Set();
      const note = () => window.played.add(document.querySelector(".stage")?.dataset.event);
      new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
    });
    await press(card(page), "Play a bot");
    await isAsked(page);
    expect(await stageOf(page, "phase")).toBe("itemPlay");
    return page.evaluate(() => [...window.played].filter(Boolean));
  }
  expect((await played("no-preference")).slice(-3)).toEqual(["anted", "rolled", "dealt"]);
  expect(await played("reduce")).toEqual([]);
});
