import { expect } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { browserTest, builtDemo, DESKTOP, PHONE, problemsOf, visit } from "../support/browser.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms, page: builtDemo() });
const games = await (await fetch(`${url}/games`)).json();

// A pace of 0 would stop the animations whatever the viewer wished.
const CALM = { pace: 0.1, reducedMotion: "reduce", hasTouch: true };

/** What a table must not do, beyond `problemsOf`. */
const faultsOf = (page) =>
  page.evaluate(() => {
    const title = document.querySelector("h1");
    const cut =
      title.scrollHeight > title.clientHeight + 4 || title.scrollWidth > title.clientWidth;
    const moving = document.getAnimations().some(({ playState }) => playState === "running");
    return [cut && "the title is cut off", moving && "something moves"].filter(Boolean);
  });

async function play(page, name) {
  const card = page.getByRole("article", { name, exact: true });
  await card.getByRole("button", { name: /^Play/ }).tap();
  await page.locator(".stage > *").first().waitFor();
}

for (const { name } of games) {
  browserTest(`${name} is still, fits and explains itself, at both sizes`, async () => {
    const page = await visit(url, CALM);
    await play(page, name);
    for (const viewport of [DESKTOP, PHONE]) {
      await page.setViewportSize(viewport);
      expect([...(await faultsOf(page)), ...(await problemsOf(page))]).toEqual([]);
    }
    await page.getByRole("banner").getByRole("button", { name: "Rules" }).tap();
    const rules = page.getByRole("dialog", { name: `How to play ${name}` });
    expect((await rules.innerText()).length).toBeGreaterThan(200);
    expect([...(await faultsOf(page)), ...(await problemsOf(page))]).toEqual([]);
  });
}

browserTest("the front page is light, a spectator's title fits, and faults are found", async () => {
  const page = await visit(url, { ...CALM, viewport: PHONE });
  const kilobytes = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .reduce((sum, { decodedBodySize }) => sum + decodedBodySize / 1000, 0),
    );
  const starts = page.getByRole("button", { name: "Set up" });
  await starts.nth(games.length - 1).waitFor();
  expect(await kilobytes()).toBeLessThan(750);
  await play(page, "Poker Mario Kart");
  expect(await kilobytes()).toBeGreaterThan(750);

  await page.goto(page.url().replace("/play/", "/watch/"));
  await page.getByRole("banner").getByText("watching").waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await page.locator("h1").evaluate((title) => {
    title.append(" and more".repeat(20));
    title.animate({ opacity: 0 }, { duration: 1000, iterations: Infinity });
  });
  expect(await faultsOf(page)).toEqual(["the title is cut off", "something moves"]);
});
