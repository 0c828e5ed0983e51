// Turns that are fuller than bots would make them, Bazaar's page, and counts and text on the generic table.
import { expect } from "vitest";
import { BazaarRoom } from "../../rooms/bazaar/room.ts";
import { NightfallRoom } from "../../rooms/nightfall/room.ts";
import { GOODS, listOf } from "../../schema/bazaar/goods.ts";
import {
  browserTest,
  builtDemo,
  PHONE,
  problemsOf,
  screenshot,
  visit,
} from "../support/browser.ts";
import { guest, reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { outOfView, SIZES } from "./in-view.ts";
import { button, ownMatch } from "./own-match.ts";

const { url } = await testServer({ rooms: [NightfallRoom, BazaarRoom], page: builtDemo() });

/** A page in the first seat, and plain clients in the others. */
async function table(game, seats) {
  const page = await ownMatch(url, game, { seats, turnSeconds: 900 }, { viewport: PHONE });
  const others = [];
  while (others.length < seats - 1) {
    const user = await guest(url, `Wilhelmina the ${others.length + 1}`);
    others.push(await user.joinById(page.url().split("/").at(-1)));
  }
  const inPhase = (phase) =>
    Promise.all(others.map((seen) => seen.until(({ states }) => states.at(-1).phase === phase)));
  return { page, others, inPhase };
}

async function expectToFit(page, name) {
  const found = await problemsOf(page);
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await page.evaluate(() => scrollTo(0, 0));
    await screenshot(page, name, { [`${size.width}x${size.height}`]: size });
    found.push(...(await outOfView(page)));
  }
  await page.setViewportSize(PHONE);
  expect.soft(found, name).toEqual([]);
}

async function onGenericTable(page) {
  await button(page, "Menu").click();
  await page.getByRole("link", { name: "Open on the generic table" }).click();
}

browserTest(
  "twelve claims and votes fit a phone, and last words can be typed anywhere",
  async () => {
    const { page, others, inPhase } = await table("nightfall", 12);
    await inPhase("night");
    for (const seen of others) await seen.move("point", { seat: seen.update.seat === 1 ? 2 : 1 });
    await button(page, "Choose Wilhelmina the 1").click();
    await button(page, "Point at Wilhelmina the 1").click();
    await inPhase("talk");
    const living = others.filter(({ update }) => update.turn);
    for (const seen of living) {
      await seen.move("claim", { role: "villager" });
      await seen.move("vote", { seat: seen.update.seat % 3 ? 0 : 11 });
    }
    await button(page, "Vote against Wilhelmina the 5").click();
    await page.locator(".picked").waitFor();
    expect(await page.title()).toMatch(/^You may answer/);
    await expectToFit(page, "nightfall-day");

    await onGenericTable(page);
    await page.getByRole("heading", { name: "You may answer" }).waitFor();
    for (const phase of ["talk", "vote"]) {
      await inPhase(phase);
      for (const seen of living) await seen.move("ready");
      await button(page, "Ready").click();
    }
    await page.getByLabel("Words").fill("🐺".repeat(121));
    expect(await button(page, "Say").isDisabled()).toBe(true);
    await page.getByLabel("Words").fill("🐺".repeat(120));
    await screenshot(page, "generic-text");
    await button(page, "Say").click();
    await others[0].until(({ states }) => states.at(-1).seats[0].lastWords === "🐺".repeat(120));
  },
);

browserTest("a merchant trades on Bazaar's page, and on the generic table's one form", async () => {
  const { page, others, inPhase } = await table("bazaar", 5);
  await button(page, "Propose").waitFor();
  const own = await page.locator(".bazaar-stall li b").allInnerTexts();
  const held = GOODS.find((_, at) => Number(own[at]) > 1);
  const lacked = GOODS.find((good) => good !== held);
  await button(page, "Propose").click();
  await button(page, `More ${held} to give`).click();
  expect(await button(page, `More ${held} to get`).isDisabled()).toBe(true);
  expect(await button(page, "Make the offer").isDisabled()).toBe(true);
  await button(page, `More ${lacked} to get`).click();
  await page.setViewportSize(SIZES[0]);
  await screenshot(page, "bazaar-deal", { phone: SIZES[0] });
  expect(await problemsOf(page)).toEqual([]);
  await button(page, "Make the offer").click();

  await inPhase("haggle");
  for (const seen of others) {
    const give = {};
    const spare = listOf({ ...seen.state.seats[seen.update.seat].goods, [held]: 0 });
    for (const good of spare.slice(0, 3)) give[good] = (give[good] ?? 0) + 1;
    await reach(others, (await seen.move("counter", { give, want: { [held]: 2 } })).step);
  }
  await button(page, "No deal").waitFor();
  await expectToFit(page, "bazaar-settle");
  await page.getByRole("button", { name: /^Wilhelmina the 2/ }).click();
  await page.getByRole("log").getByText(`Ada trades 2 ${held} to Wilhelmina the 2`).waitFor();

  await onGenericTable(page);
  const form = page.getByRole("form", { name: /^Propose/ });
  await form.waitFor();
  expect(await form.count()).toBe(1);
  const given = form.getByRole("button", { name: /^More \w+ for give/ }).first();
  const good = (await given.getAttribute("aria-label")).split(" ")[1];
  await given.click();
  expect(await button(form, `More ${good} for want`).isDisabled()).toBe(true);
  const wanted = GOODS.find((other) => other !== good);
  for (const _ of [1, 2, 3]) await button(form, `More ${wanted} for want`).click();
  expect(await button(form, `More ${wanted} for want`).isDisabled()).toBe(true);
  await screenshot(page, "generic-counts");
  expect(await problemsOf(page)).toEqual([]);
  await button(form, "Propose").click();
  await others[0].until(({ states }) => states.at(-1).seats[0].want[wanted] === 3);
});

browserTest("a wrong code is refused, a removed guest is told, and a host can cancel", async () => {
  const page = await visit(url, { viewport: PHONE, allow: /400/ });
  const host = await (await guest(url, "Ada")).create("bazaar", { start: "host" });
  for (const code of ["AAAAAA", host.update.host.code]) {
    await page.getByLabel("A table's code").fill(code);
    await button(page, "Join").click();
    if (code === "AAAAAA") await page.getByText("That code is wrong").waitFor();
  }
  await page.getByText("It takes 1 more to start").waitFor();
  expect(await button(page, "Start").count()).toBe(0);
  await host.act("remove", { seat: 1 });
  await page.getByText("You have been removed").waitFor();

  await page.getByRole("link", { name: "all games" }).click();
  await button(page.getByRole("article", { name: "Bazaar" }), "Invite a friend").waitFor();
  await screenshot(page, "lobby");
  await button(page.getByRole("article", { name: "Bazaar" }), "Invite a friend").click();
  await button(page, "Cancel the match").click();
  await button(page, "Yes, close the table").click();
  await page.getByText("It was cancelled before it began").waitFor();
});
