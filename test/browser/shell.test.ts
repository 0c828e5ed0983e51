import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { game } from "../../examples/tic-tac-toe.ts";
import { theHost } from "../../src/room/host.ts";
import {
  browserTest,
  builtDemo,
  findChromium,
  problemsOf,
  screenshot,
  visit,
} from "../support/browser.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { press } from "./kart.ts";

const { url } = await testServer({ rooms: [gameRoom(game)], page: builtDemo() });

async function rename(page, name) {
  await press(page, "Change your name");
  await page.getByRole("dialog").getByRole("textbox").fill(name);
  await press(page, "Save");
  await page.getByRole("button", { name }).waitFor();
}

browserTest("one browser holds two guests, and a seat has one tab at a time", async () => {
  const page = await visit(url);
  await rename(page, "<i>Ada</i>");
  expect(await problemsOf(page)).toEqual([]);
  await press(page, "Invite a friend");
  await page.locator(".plate", { hasText: "<i>Ada</i>" }).waitFor();
  await screenshot(page, "waiting");
  expect(await problemsOf(page)).toEqual([]);

  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Take another seat yourself" }).click();
  const second = await opening;
  await second.getByLabel("Your name").fill("Bo");
  await screenshot(second, "take-a-seat");
  await press(second, "Sit down");
  await second.locator('.stage .plate[data-seat="1"]', { hasText: "Bo" }).locator(".you").waitFor();
  await page.locator('.stage .plate[data-seat="0"] .you').waitFor();

  await second.goto(page.url());
  await page.getByRole("button", { name: "Join again" }).waitFor();
  await second.locator('.plate[data-seat="1"]', { hasText: "offline" }).waitFor();
});

browserTest("a bad token is replaced, and a bad link says what is wrong", async () => {
  const page = await visit(url, { allow: /status of (401|404)/ });
  await page.getByRole("button", { name: "Change your name" }).waitFor();
  await page.evaluate(() => localStorage.setItem("facedown:guest:", '{"token":"x","name":"Bo"}'));
  await page.reload();
  await page.getByText("you are a new guest").waitFor();
  await press(page, "Invite a friend");
  await press(page, "Add a bot");
  await page.locator(".stage .plate", { hasText: "Bo", has: page.locator(".you") }).waitFor();

  await page.evaluate(() => location.assign("#/play/tic-tac-toe/nowhere"));
  await page.getByText("There is no such match.").waitFor();
  await screenshot(page, "bad-link");
  expect(await problemsOf(page)).toEqual([]);

  await page.evaluate(() => {
    const button = document.querySelector("main").appendChild(document.createElement("button"));
    button.style.width = "3000px";
  });
  expect(await problemsOf(page)).toEqual([
    expect.stringContaining("button-name"),
    expect.stringContaining("the page scrolls sideways: <"),
  ]);
});

test("the browser is the one that CHROMIUM names, or none", () => {
  expect(findChromium({ CHROMIUM: process.execPath })).toBe(process.execPath);
  expect(findChromium({ CHROMIUM: "nowhere", PATH: process.env.PATH })).toBeUndefined();
  expect(findChromium({ PATH: "" })).toBeUndefined();
});

browserTest(
  "a token that the server refuses is kept, and is used when it is known again",
  async () => {
    const page = await visit(url, { allow: /status of 401/ });
    await rename(page, "Ada");
    const token = () => page.evaluate(() => JSON.parse(localStorage["facedown:guest:"]).token);
    const first = await token();
    await page.route("**/me", (route) =>
      route.request().headers().authorization.endsWith(first)
        ? route.fulfill({ status: 401, json: { error: "No." } })
        : route.continue(),
    );
    await page.reload();
    await page.getByText("you are a new guest").waitFor();
    await rename(page, "Stand-in");
    await page.unroute("**/me");
    await page.reload();
    await page.getByRole("button", { name: "Ada" }).waitFor();
    expect(await token()).toBe(first);
  },
);

browserTest("a held match says so, and goes on by itself", async () => {
  const page = await visit(url, { allow: /status of 527/ });
  await press(page, "Invite a friend");
  await press(page, "Add a bot");
  await page.locator(".stage .you").waitFor();
  const id = page.url().split("/").at(-1);
  const { store, runtime } = theHost();
  const flip = () =>
    store.db
      .updateTable("inputs")
      .set((eb) => ({ checksum: eb.neg("checksum") }))
      .where("match", "=", id)
      .execute();
  await flip();
  await runtime.runners.get(id).close("shutdown");
  const notice = page.getByText("This match is on hold");
  await notice.waitFor();
  await screenshot(page, "held");
  await flip();
  await notice.waitFor({ state: "hidden" });
  expect(runtime.runners.get(id).state).toBe("live");
});

browserTest(
  "the slower of two people for the last seat is told that they are watching",
  async () => {
    const { room } = await (await guest(url, "Ada")).create("tic-tac-toe");
    const route = `#/play/tic-tac-toe/${room.roomId}`;
    const page = await visit(url, { route, stranger: true, allow: /status of 526/ });
    await page.getByLabel("Your name").waitFor();
    await page.route(
      "**/matchmake/**",
      async (request) => {
        await (await guest(url, "Bo")).joinById(room.roomId);
        await request.continue();
      },
      { times: 1 },
    );
    await press(page, "Sit down");
    await page.getByText("Every seat is taken, so you are watching.").waitFor();
    expect(await page.locator(".stage .you").count()).toBe(0);
  },
);
