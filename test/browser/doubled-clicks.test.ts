import { Protocol } from "@colyseus/sdk";
import { seededChance } from "facedown";
import { expect } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { browserTest, builtDemo, visit } from "../support/browser.ts";
import { testServer } from "../support/server.ts";
import { outOfView, SIZES } from "./in-view.ts";

const { url } = await testServer({ rooms, page: builtDemo() });
const games = await (await fetch(`${url}/games`)).json();

/** How many presses a game gets before it is given up. */
const PRESSES = Number(process.env.PRESSES ?? 12);

/** Runs in the page: counts its requests, and finds what a player could press next. */
function instrument(request) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  let requests = 0;
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    if (frame[0] === request) requests++;
    send.call(this, frame);
  };
  let held = null;
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(hear) {
      set.call(this, hear && ((event) => (held ? held.push(() => hear(event)) : hear(event))));
    },
  });
  // A showdown picks its pots by itself, on a timer.
  const pickable = () =>
    all("[aria-pressed]:not(.holdem-winners *), [type=radio], [type=checkbox]");
  const isPicked = (one) => one.matches("[aria-pressed=true], :checked");
  let picks = new Map();
  /** Holds the server's messages back, so that whatever changes from now on is a click's doing. */
  window.freeze = async () => {
    held = [];
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    picks = new Map(pickable().map((one) => [one, isPicked(one)]));
  };
  window.thaw = () => {
    for (const hear of held.splice(0)) hear();
    held = null;
  };
  /** All that a click can do. */
  window.effects = () => ({
    requests,
    address: location.hash,
    dialogs: all("dialog h2").map((title) => title.textContent),
    repicked: [...picks].filter(([one, was]) => one.isConnected && isPicked(one) !== was).length,
  });
  const enabled = (selector) =>
    all(selector).filter((one) => one.matches(":enabled:not([aria-disabled=true])"));
  /** What a player could press to play on. With `likely`, only what leads on, if anything does. */
  window.controls = (likely) => {
    if (all("[data-pending], [aria-busy=true], .held:not([aria-pressed=true])").length > 0)
      return [];
    const asks = !window.turnBased || all(".stage[data-turn]").length > 0;
    const within = all("dialog").length > 0 ? "dialog" : asks && ".stage [data-in-view]";
    const kinds = [
      likely && within && `${within} :is(.primary, .target, dialog .danger)`,
      likely && !window.turnBased && `${within} .button`,
      within && `${within} :is(button, [type=radio])`,
      // Such as the way back in for someone who has lost all their chips.
      ".stage .primary",
    ];
    return kinds.map((kind) => (kind ? enabled(kind) : [])).find((found) => found.length) ?? [];
  };
  const tried = new WeakMap();
  /** A part of the table, and in it a control that has not been pressed since the last request. */
  window.choose = ({ likely, shares: [ofParts, ofControls] }) => {
    const found = window.controls(likely);
    const fresh = found.filter((one) => tried.get(one) !== requests);
    const parts = [
      ...Map.groupBy(fresh.length ? fresh : found, (one) => one.closest("[data-in-view]")).values(),
    ];
    const part = parts.at(ofParts * parts.length);
    const chosen = part?.at(ofControls * part.length);
    if (chosen) tried.set(chosen, requests);
    return chosen;
  };
  window.ready = () => all(".result, .game-card button").length > 0 || window.controls().length > 0;
}

/**
 * Clicks twice at one place. The second click lands once the page has answered the first, which is
 * when it could do harm, and is timed as a quarter of a second later. Gives what the second did.
 */
async function doubleClick(
  page,
  control,
  answered = () => page.waitForFunction(() => window.ready()),
) {
  const { x, y, repeats } = await control.evaluate((one) => {
    one.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = one.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, repeats: one.matches("[data-repeats]") };
  });
  await page.mouse.click(x, y);
  await answered();
  // Two steps with an arrow are what two presses of it should give.
  if (repeats) return [];
  const before = await page.evaluate(async () => {
    await window.freeze();
    return Object.assign(window, { pressGap: 250 }).effects();
  });
  await page.mouse.down();
  await page.mouse.up();
  const after = await page.evaluate(() => [window.effects(), window.thaw()][0]);
  return JSON.stringify(after) === JSON.stringify(before) ? [] : [{ before, after }];
}

const button = (within, name) => within.getByRole("button", { name }).first();

async function open() {
  const page = await visit(url, { viewport: SIZES[0] });
  await page.evaluate(instrument, Protocol.ROOM_REQUEST);
  return page;
}

async function start(page, name) {
  const play = button(page.getByRole("article", { name, exact: true }), /^Play/);
  const started = () => page.locator(".stage").waitFor();
  const harm = await doubleClick(page, play, () =>
    page.locator(".stage, dialog .primary").waitFor(),
  );
  const agree = button(page.getByRole("dialog", { name: "Take a seat" }), "Sit down");
  if (await agree.isVisible()) harm.push(...(await doubleClick(page, agree, started)));
  await page.waitForFunction(() => window.ready());
  return harm;
}

/** Resigns, or where there is nothing to win goes back to the front page. */
async function giveUp(page) {
  const shown = (name) => () => page.getByRole("dialog", { name }).waitFor();
  while (await page.getByRole("dialog").isVisible()) await page.keyboard.press("Escape");
  const harm = await doubleClick(page, button(page, "Menu"), shown("This match"));
  const resign = button(page.getByRole("dialog"), "Resign");
  if (!(await resign.isVisible())) return harm;
  harm.push(...(await doubleClick(page, resign, shown("Resign the match?"))));
  const resigned = () => page.getByRole("log").getByText("resigns").waitFor();
  return [...harm, ...(await doubleClick(page, button(page, "Yes, resign"), resigned))];
}

browserTest(
  "every game is played with each click doubled, and the second does nothing",
  async () => {
    const page = await open();
    for (const [index, { name, turnBased }] of games.entries()) {
      const chance = seededChance(name);
      await page.setViewportSize(SIZES[index % SIZES.length]);
      await page.evaluate((given) => void Object.assign(window, given), { turnBased });
      const found = await start(page, name);
      const { requests } = await page.evaluate(() => window.effects());
      const isOver = () => page.locator(".result").isVisible();
      for (let press = 0; press < PRESSES && !(await isOver()); press++) {
        const luck = { likely: chance.int(3) > 0, shares: [0, 1].map(() => chance.int(100) / 100) };
        const control = await page.waitForFunction((given) => window.choose(given), luck);
        found.push(...(await doubleClick(page, control)));
        if (!(await isOver())) found.push(...(await outOfView(page)));
      }
      expect
        .soft((await page.evaluate(() => window.effects())).requests, name)
        .toBeGreaterThan(requests);
      if (!(await isOver())) found.push(...(await giveUp(page)));
      expect.soft(found, name).toEqual([]);
      await page.evaluate(() => location.assign("#/"));
    }
  },
  5000 * PRESSES * games.length,
);

browserTest("a page with no guard is caught", async () => {
  const page = await open();
  await start(page, "Poker Mario Kart");
  await page.evaluate(() => {
    Event.prototype.stopImmediatePropagation = () => {};
  });
  const drawing = () => button(page, "Keep all five").waitFor();
  expect(await doubleClick(page, button(page, "Play no items"), drawing)).toHaveLength(1);
});

browserTest("a second click or tap does not move a slider that has come under it", async () => {
  const page = await visit(url, { hasTouch: true });
  await page.evaluate(() => {
    const slider = Object.assign(document.createElement("input"), { type: "range", value: "0" });
    Object.assign(slider.style, { position: "fixed", inset: 0, width: "200px", zIndex: 99 });
    slider.addEventListener("input", () => window.heard.push(slider.value));
    Object.assign(window, { slider, heard: [] });
  });
  const seen = () => page.evaluate(() => [window.slider.value, window.heard.length]);
  for (const press of [() => page.mouse.click(100, 10), () => page.touchscreen.tap(100, 10)]) {
    await page.evaluate(() => window.slider.remove());
    await press();
    await page.evaluate(() => {
      document.body.append(Object.assign(window.slider, { value: "0" }));
      Object.assign(window, { pressGap: 250, heard: [] });
    });
    await press();
    expect(await seen()).toEqual(["0", 0]);
    await press();
    expect(await seen()).toEqual([expect.stringMatching(/^[45]\d$/), 1]);
  }
});
