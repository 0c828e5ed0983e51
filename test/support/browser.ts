import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { Client } from "facedown/client";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { dealFrom } from "./seed.ts";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };

/** The headless shell comes first: it draws no window around each page, which is far cheaper. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];
const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const NO_BROWSER = "no Chromium was found: put one on PATH, or name it in CHROMIUM";

/** The path that is `named`, or else that of the first of some programs to be found on `PATH`. */
export function findProgram(names, named, { PATH = "" } = process.env) {
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return (named ? [named] : onPath).find((path) => existsSync(path));
}

/** The path of the browser that `CHROMIUM` names, or else of one on `PATH`. */
export const findChromium = (env = process.env) => findProgram(NAMES, env.CHROMIUM, env);

const executablePath = findChromium();

let launched: ReturnType<typeof chromium.launch> | undefined;

async function closeBrowser() {
  const browser = await launched;
  launched = undefined;
  await browser?.close();
}

/** Skips a test for want of a browser and says so, or fails it where `CI` is set. */
export function lackBrowser(context, why) {
  if (process.env.CI) throw new Error(why);
  console.warn(`Skipped "${context.task.name}": ${why}`);
  context.skip(why);
}

/**
 * A test that needs Chromium. `CHROMIUM` names the browser, which is otherwise found on `PATH`, and
 * `FIREFOX` does the same for the test in Firefox. With no browser the test skips, or fails where
 * `CI` is set. `SCREENSHOTS` names a folder for pictures at desktop and phone sizes. `PRESSES` is
 * how many doubled presses each game gets in `doubled-clicks.test.ts`, by default 12.
 *
 * Open a page with `visit`, whose console errors and warnings fail the test, and check it with
 * `problemsOf`. `.stage` carries `data-phase`, `data-step`, `data-turn`, `data-pending` and
 * `data-event` to wait on. If a later turn of a game is fuller than its first, add the game to
 * `FULLEST` in `screen-sizes.test.ts`.
 */
export function browserTest(name, run, timeout = 240_000) {
  // Not at the top level, which runs only for the first of the files that share a process.
  afterAll(closeBrowser);
  test(name, { timeout }, (context) => {
    dealFrom("a browser test");
    return executablePath ? run(context) : lackBrowser(context, NO_BROWSER);
  });
}

/** What a browser keeps of a client's guest, for `visit` to take as `storageState`. */
export function signedIn(url, { token }) {
  const guest = { name: "facedown:guest:", value: JSON.stringify({ token }) };
  return { cookies: [], origins: [{ origin: url, localStorage: [guest] }] };
}

/**
 * Runs in the page. A test clicks faster than anyone could, which the page would take for double
 * clicks, so each press is timed a second after the last, or else `window.pressGap` after it.
 */
function timePresses() {
  let time = 0;
  const stamp = (event) => {
    time += window.pressGap ?? 1000;
    window.pressGap = undefined;
    Object.defineProperty(event, "timeStamp", { value: time });
  };
  addEventListener("pointerdown", stamp, true);
}

/** The folder of the built demo, for a server's `page`. */
export const builtDemo = () => resolve("dist/client-demo");

/**
 * Opens the demo as a new person, until the test ends, and gives Playwright's page. The test fails
 * if the page logs an error or a warning that `allow` does not match. `route` is a hash, such as `#/`.
 * Someone who follows a link to a seat has been here before, unless they are a `stranger`.
 */
export async function visit(url, options = {}) {
  const { route = "", pace = 0, viewport = DESKTOP, allow, stranger, ...more } = options;
  if (route.includes("#/play/") && !stranger && !more.storageState) {
    const client = new Client(url);
    await client.signIn();
    more.storageState = signedIn(url, client);
  }
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const context = await (await launched).newContext({ viewport, ...more });
  await context.addInitScript(timePresses);
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) errors.push(message.text());
  });
  context.on("weberror", (thrown) => errors.push(thrown.error().stack));
  onTestFinished(async () => {
    await context.close();
    expect(errors.filter((error) => !allow?.test(error))).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(`${url}/?pace=${pace}${route}`);
  return page;
}

/** Waits for the animations that end. */
const settle = (page) =>
  page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter((animation) => animation.effect.getComputedTiming().endTime !== Infinity)
        .map((animation) => animation.finished),
    ),
  );

/** What axe finds wrong with a page, and sideways scrolling. Expect it to equal `[]`. */
export async function problemsOf(page) {
  await settle(page);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(`${AXE};0`);
  const found = await page.evaluate(async () => {
    // Every rule runs, but axe need not describe each element that passes.
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
  const sticksOut = await page.evaluate(() => {
    if (document.documentElement.scrollWidth <= innerWidth) return undefined;
    const past = (element) => element.getBoundingClientRect().right > innerWidth;
    return [...document.body.querySelectorAll("*")].find(past)?.outerHTML.slice(0, 120) ?? "text";
  });
  return sticksOut ? [...found, `the page scrolls sideways: ${sticksOut}`] : found;
}

/** Saves a page at each of some sizes, if `SCREENSHOTS` names a folder. */
export async function screenshot(page, name, sizes = { desktop: DESKTOP, phone: PHONE }) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  const original = page.viewportSize();
  for (const [size, viewport] of Object.entries(sizes)) {
    await page.setViewportSize(viewport);
    await page.screenshot({ path: join(folder, `${name}-${size}.png`), animations: "disabled" });
  }
  await page.setViewportSize(original);
}
