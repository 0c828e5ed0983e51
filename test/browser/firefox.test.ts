import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { BackgammonRoom } from "../../rooms/backgammon/room.ts";
import { builtDemo, findProgram, lackBrowser } from "../support/browser.ts";
import { dealFrom } from "../support/seed.ts";
import { testServer } from "../support/server.ts";
import { createMatch } from "./own-match.ts";

const { url } = await testServer({ rooms: [BackgammonRoom], page: builtDemo() });
const executablePath = findProgram(["firefox-esr", "firefox"], process.env.FIREFOX);
const NO_FIREFOX = "no Firefox was found: put one on PATH, or name it in FIREFOX";

/** Runs in the page: rolls, takes or confirms, or else moves the rearmost checker, until the end. */
function playOut() {
  const enabled = (selector) => [
    ...document.querySelectorAll(`[aria-busy=false] ${selector}:enabled`),
  ];
  const press = () =>
    (
      enabled(".backgammon-prompt .primary")[0] ??
      enabled(".target").at(-1) ??
      enabled(".backgammon-place")[0]
    )?.click();
  new MutationObserver(press).observe(document.body, {
    subtree: true,
    attributes: true,
    childList: true,
  });
  press();
}

// Playwright needs a Firefox of its own making. Puppeteer drives an ordinary one, through WebDriver BiDi.
test("a game of backgammon is played to its end in Firefox", {
  timeout: 240_000,
}, async (context) => {
  if (!executablePath) lackBrowser(context, NO_FIREFOX);
  dealFrom("a browser test");
  const { token, route } = await createMatch(url, "backgammon", { rules: { points: 1 }, bots: 1 });
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  onTestFinished(() => browser.close());
  const [page] = await browser.pages();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(120_000);
  await page.evaluateOnNewDocument(
    (kept) => location.host && localStorage.setItem("facedown:guest:", kept),
    JSON.stringify({ token }),
  );
  await page.goto(`${url}/?pace=0${route}`);

  await page.waitForSelector(".backgammon-prompt .primary:enabled, .backgammon-place:enabled");
  await (await page.$(".backgammon-prompt .primary:enabled"))?.click();
  // A checker is picked up by one click and put down by the next, but not by a double click.
  await page.locator('[data-place="8"]:enabled').click({ count: 2 });
  await page.waitForSelector('[data-place="8"][aria-pressed=true]');
  await page.evaluate(playOut);
  await page.waitForSelector(".result");
  expect(await page.$eval(".backgammon-banner", (banner) => banner.textContent)).toMatch(
    /wins game 1.*borne off/,
  );
  expect(await page.$('[aria-label^="Off: 15"]')).not.toBeNull();
  expect(errors).toEqual([]);
});
