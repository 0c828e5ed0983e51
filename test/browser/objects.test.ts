import { heldBy, occupantOf, ofKind } from "facedown/kits/objects";
import { objectRoom } from "facedown/kits/objects/server";
import { expect } from "vitest";
import { game as cooking } from "../../rooms/kitchen/rules.ts";
import { game as cards } from "../../rooms/sandbox/rules.ts";
import { world as kitchen } from "../../schema/kitchen.ts";
import { world as sandbox } from "../../schema/sandbox.ts";
import { Audit } from "../objects/audit.ts";
import { fingerOn } from "../objects/fingers.ts";
import { find, placeOf } from "../objects/places.ts";
import { slowLine } from "../objects/slow-line.ts";
import {
  browserTest,
  builtDemo,
  PHONE,
  problemsOf,
  screenshot,
  visit,
} from "../support/browser.ts";
import { testServer } from "../support/server.ts";

// A browser on a busy machine can stall for longer than a holder may usually be silent.
const rooms = [cooking, cards].map((game) => objectRoom(game, { silenceSeconds: 120 }));
const { url } = await testServer({ rooms, page: builtDemo() });
const LONG_SHIFT = { rules: { seconds: 3600 } };
const TOUCH = { viewport: PHONE, hasTouch: true };

/** Opens a match's page as one more person, who takes the next seat. */
async function join(audit, address, name, options) {
  const page = await visit(address, { route: audit.route, ...options });
  const finger = await fingerOn(page, audit.size);
  audit.pages.set(name, page);
  return { ...finger, page, name, seat: audit.pages.size };
}

async function keys(page, ...pressed) {
  for (const key of pressed) await page.keyboard.press(key);
}

/** Both press on one object and pull at once. Gives the one who got it, then the other. */
async function contest(audit, thing, rivals, places) {
  await Promise.all(rivals.map((rival) => rival.press(thing)));
  await Promise.all(rivals.map((rival, at) => rival.moveTo(places[at])));
  await expect.poll(() => audit.state.objects[thing.id].holder).toBeGreaterThan(0);
  const won = ({ seat }) => seat === audit.state.objects[thing.id].holder;
  const loser = rivals.find((rival) => !won(rival));
  await loser.page.getByText("is holding that").waitFor();
  await audit.check("a contested grab");
  await loser.lift();
  return rivals.find(won);
}

async function auditKitchen(address) {
  const audit = await Audit.open(url, "kitchen", kitchen.size, LONG_SHIFT);
  const the = (kind, fields) => find(audit.state, kind, fields);
  const now = ({ id }) => audit.state.objects[id];
  const fresh = (food) => occupantOf(audit.state, the("crate", { food }).id);
  const ada = await join(audit, address, "the desktop");
  const bo = await join(audit, address, "the phone", TOUCH);
  await audit.check("the kitchen as it opens");

  const [tomato, bun, patty] = ["tomato", "bun", "patty"].map(fresh);
  const plate = the("plate");
  const winner = await contest(
    audit,
    tomato,
    [ada, bo],
    [
      { x: 5, y: 4.3 },
      { x: 6, y: 4.5 },
    ],
  );
  await winner.moveTo(the("board"));
  await winner.lift();
  await bo.put(bun, plate);
  await audit.sees(tomato, { stage: "ready" });
  await audit.check("a snap, and chopping");

  await ada.tap(now(tomato));
  await ada.tap(plate);
  await audit.sees(plate, { contents: ["bun", "tomato"] });
  await audit.check("food put on a plate by two taps");

  await bo.drag(plate, { x: 3, y: 1.4 });
  await expect.poll(() => placeOf(now(plate))[1]).toBeCloseTo(1.4, 1);
  await audit.check("a plate carried with food on it");
  const cy = await join(audit, address, "the late joiner");
  await audit.check("a join in the middle of a carry");
  expect(now(plate).holder).toBe(bo.seat);

  await cy.page.locator(`[data-id="${patty.id}"]`).focus();
  await keys(cy.page, "Enter", "n", "Enter");
  await audit.sees(patty, { station: the("stove").id, hot: true });
  await keys(cy.page, "Enter", "ArrowRight", "ArrowRight", "ArrowDown");
  await audit.sees(patty, { holder: cy.seat, hot: false });
  await audit.check("a patty that cools while it is held");

  await cy.page.close();
  audit.pages.delete(cy.name);
  await audit.sees(patty, { holder: -1 });
  expect(placeOf(now(patty))).toEqual([1.3, 2.5]);
  await audit.check("a holder who drops out");

  await bo.moveTo(the("bin"));
  await bo.lift();
  await expect.poll(() => now(plate)).toBeUndefined();
  await audit.check("a plate despawned and another spawned");

  await audit.host.request("grab", { id: patty.id });
  const { transform } = now(patty);
  await audit.host.request("release", {
    id: patty.id,
    transform,
    velocity: { x: -15, y: 9, z: 0 },
  });
  await audit.sees(patty, { _flight: null });
  await audit.check("a throw that bounces");
  return { audit, ada, bo };
}

async function auditSandbox(address, { ada, bo }) {
  const audit = await Audit.open(url, "sandbox", sandbox.size);
  const deck = () => ofKind(audit.state, "pile").find(({ count }) => count > 1);
  const fingers = [];
  for (const { page, name } of [ada, bo]) {
    await page.goto(`${address}/?pace=0${audit.route}`);
    await page.locator(".sandbox").waitFor();
    audit.pages.set(name, page);
    fingers.push({ ...(await fingerOn(page, audit.size)), page, seat: audit.pages.size });
  }
  const [mouse, touch] = fingers;
  await audit.check("the table as it opens");

  const card = deck();
  await mouse.drag(card, { x: 6, y: 3 });
  await audit.sees(card, { holder: mouse.seat, count: 1 });
  await audit.check("a face-down card taken off the deck");
  await keys(mouse.page, "f");
  await audit.sees(card, { holder: mouse.seat, faceUp: true });
  await audit.check("a card flipped while it is held");
  await mouse.lift();
  await audit.sees(card, { holder: -1 });
  await keys(mouse.page, "t");

  await touch.tap(find(audit.state, "die"));
  await touch.page.getByRole("button", { name: "Roll" }).tap();
  await touch.put(deck(), find(audit.state, "tray", { seat: touch.seat }));
  await expect.poll(() => audit.state.seats[touch.seat].cardCount).toBe(1);
  await audit.check("a turn, a roll, and a card taken into a hand");
  await touch.page.getByRole("region", { name: "Your hand" }).getByRole("button").tap();
  await touch.page.getByRole("button", { name: "Play face up" }).tap();
  await expect.poll(() => ofKind(audit.state, "pile")).toHaveLength(3);
  await audit.check("a card played from a hand");
  expect(heldBy(audit.state, touch.seat)).toBeUndefined();
  return audit;
}

for (const delay of [0, 150]) {
  browserTest(`every page draws what the server has, with ${delay} ms added each way`, async () => {
    const address = delay > 0 ? await slowLine(url, delay) : url;
    const { audit, ...people } = await auditKitchen(address);
    const { page } = people.ada;
    if (delay === 0) expect(await problemsOf(page)).toEqual([]);
    if (delay === 0) await screenshot(page, "kitchen");
    const second = await auditSandbox(address, people);
    if (delay === 0) expect(await problemsOf(page)).toEqual([]);
    if (delay === 0) await screenshot(page, "sandbox");
    expect(audit.checks).toBeGreaterThanOrEqual(150);
    expect(second.checks).toBeGreaterThanOrEqual(90);
  });
}

browserTest("the audit fails a page whose state is right and whose drawing is stale", async () => {
  const audit = await Audit.open(url, "kitchen", kitchen.size, LONG_SHIFT);
  const ada = await join(audit, url, "the page");
  await audit.check("before the bug is planted");
  await ada.page.evaluate(() => {
    const { insertBefore } = SVGElement.prototype;
    SVGElement.prototype.insertBefore = function (part, next) {
      return this.isConnected ? part : insertBefore.call(this, part, next);
    };
  });
  const plate = find(audit.state, "plate");
  await ada.put(find(audit.state, "ingredient", { food: "bun" }), plate);
  await ada.page.getByRole("button", { name: "plate with bun" }).waitFor();
  await expect
    .poll(() => audit.faults())
    .toEqual([`the page draws plate ${plate.id} as "plate", not "plate bun-ready"`]);
  await expect(audit.check("food put on a plate", 200)).rejects.toThrow();
});
