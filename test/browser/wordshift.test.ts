import { Client } from "facedown/client";
import { expect } from "vitest";
import { levelCalled } from "../../rooms/wordshift/levels.ts";
import { WordshiftRoom } from "../../rooms/wordshift/room.ts";
import {
  browserTest,
  builtDemo,
  problemsOf,
  screenshot,
  signedIn,
  visit,
} from "../support/browser.ts";
import { guest, reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [WordshiftRoom], page: builtDemo() });

const ARROWS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };
const button = (page, name) => page.getByRole("button", { name });
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const rules = (page) => page.getByRole("list", { name: "Rules in force" }).innerText();

/** Does something, and waits until that many more steps are on the table. */
async function stepped(page, run, count = 1) {
  const step = Number(await page.locator(".stage").getAttribute("data-step"));
  await run();
  await page.locator(`.stage[data-step="${step + count}"]`).waitFor();
}

/** Presses keys without waiting for the server between them. */
function type(page, keys) {
  const press = async () => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return stepped(page, press, keys.length);
}

async function swipeDown(page) {
  const { x, y } = await page.locator(".wordshift-board").boundingBox();
  await page.mouse.move(x + 50, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 150);
  await page.mouse.up();
}

async function choose(page, company, level) {
  await button(page, "Levels").click();
  await page.getByRole("radio", { name: company }).check();
  await screenshot(page, "wordshift-levels");
  await button(page, level).click();
  await heading(page, level);
}

browserTest("levels are solved, lost and chosen, alone and with the bot", async () => {
  const page = await visit(url);
  await page
    .getByRole("article", { name: "Wordshift" })
    .getByRole("button", { name: /^Play/ })
    .first()
    .click();
  await heading(page, "The Reed Bed");
  await screenshot(page, "wordshift-start");
  await stepped(page, () => swipeDown(page));
  await stepped(page, () => button(page, "Step down").click());
  const rest = levelCalled("The Reed Bed")
    .solution.slice(2)
    .map((direction) => ARROWS[direction]);
  await type(page, rest.slice(0, 6));
  await type(page, rest.slice(6));
  await heading(page, "The Reed Bed is solved");
  await screenshot(page, "wordshift-solved");

  await page.keyboard.press("Enter");
  await heading(page, "Heavy Going");
  const hint = page.getByText("Do not bury the pearl");
  expect(await hint.count()).toBe(0);
  await button(page, "Hint").click();
  await hint.waitFor();

  await choose(page, "Alone", "The Understudy");
  const lit = page.locator(".wordshift-tile.lit");
  expect(await lit.count()).toBe(9);
  await type(page, ["w"]);
  await page.getByText("Undo or restart to carry on").waitFor();
  expect(await lit.count()).toBe(6);
  expect(await rules(page)).toMatch(/OTTER IS YOU\s+broken/);
  await screenshot(page, "wordshift-lost");
  expect(await problemsOf(page)).toEqual([]);
  const address = page.url();
  await choose(page, "Alone", "The Understudy");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  expect([page.url(), await lit.count()]).toEqual([address, 6]);
  await stepped(page, () => button(page, "Undo").click());
  expect(await rules(page)).toMatch(/OTTER IS YOU\s+new/);
  await type(page, ["w", "r"]);
  expect(await lit.count()).toBe(9);

  await choose(page, "With the bot", "Heavy Going");
  await screenshot(page, "wordshift-pair");
  const result = page.getByRole("region", { name: "Result" });
  const pass = page.getByRole("button", { name: "Pass", disabled: false });
  await pass.waitFor();
  while (await result.isHidden()) {
    await stepped(page, () => pass.click(), 2);
    await result.or(pass).waitFor();
  }
  await heading(page, "Heavy Going is solved");
});

browserTest("partners who go on to the next level meet again", async () => {
  const users = [await guest(url, "Ada"), await guest(url, "Bo")];
  const host = await users[0].create("wordshift", { seats: 2, private: true });
  const bo = await users[1].joinById(host.room.roomId);
  await reach([host, bo], bo.update.step);
  for (const direction of levelCalled("The Reed Bed").solution) {
    const mover = host.update.turn ? host : bo;
    await reach([host, bo], (await mover.move("step", { direction })).step);
  }
  const route = `#/play/wordshift/${host.room.roomId}`;
  const pages = [];
  for (const user of users)
    pages.push(await visit(url, { route, storageState: signedIn(url, user) }));
  await Promise.all(pages.map((page) => button(page, "Next level").click()));
  for (const page of pages) await heading(page, "Heavy Going");
  expect(pages[0].url()).toBe(pages[1].url());
});

browserTest("the log of a long match goes back to its start on request", async () => {
  const client = new Client(url);
  await client.signIn("Ada");
  const session = await client.create("wordshift", { seats: 1, private: true });
  for (let made = 0; made < 201; made++)
    await session.move("step", { direction: made % 2 ? "up" : "down" });
  session.close();
  const page = await visit(url, { route: `#/watch/wordshift/${session.id}` });
  await button(page, "Show earlier").click();
  await page.getByText("Ada sits down.").waitFor();
  expect(await page.getByText("Ada steps").count()).toBe(201);
});
