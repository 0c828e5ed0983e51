import { readFileSync } from "node:fs";
import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { game } from "../../examples/tic-tac-toe.ts";
import { theHost } from "../../src/room/host.ts";
import {
  browserTest,
  builtDemo,
  problemsOf,
  screenshot,
  signedIn,
  visit,
} from "../support/browser.ts";
import { testClock } from "../support/clock.ts";
import { testServer } from "../support/server.ts";
import { button } from "./own-match.ts";

const adminToken = "a-long-token-that-only-the-operator-has";
const NAME = "<img src=x>Ada";
const delivered = [];
let receiving = false;
function onEvent({ type }) {
  if (!receiving) throw new Error("<b>The receiver is down</b>");
  delivered.push(type);
}
// Its clock stands still, so only the operator sends an event again.
const clock = testClock();
const { url, admin } = await testServer({
  rooms: [gameRoom(game)],
  page: builtDemo(),
  adminToken,
  onEvent,
  clock,
});

const follow = (page, name) => page.getByRole("link", { name }).first().click();
const until = (check) =>
  expect.poll(() => clock.advance(10).then(check), { timeout: 30_000, interval: 200 }).toBeTruthy();

async function looksRight(page, name) {
  await screenshot(page, name);
  expect(await problemsOf(page)).toEqual([]);
}

async function saved(page, label) {
  const saving = page.waitForEvent("download");
  await button(page, label).click();
  return JSON.parse(readFileSync(await (await saving).path(), "utf8"));
}

/** Makes a match whose log does not replay, and gives its id once the server has found that out. */
async function heldMatch() {
  const client = new Client(url);
  const session = await client.create("tic-tac-toe");
  const { id } = session;
  session.close();
  const { store, runtime } = theHost();
  await runtime.runners.get(id).close("shutdown");
  await store.db.updateTable("inputs").set({ checksum: 1 }).where("match", "=", id).execute();
  await store.db.deleteFrom("last_positions").where("match", "=", id).execute();
  await expect(client.join("tic-tac-toe", id)).rejects.toMatchObject({ cause: "match-held" });
  return id;
}

browserTest("an operator runs a community, and a guest moves to another device", async () => {
  const { headers } = await fetch(`${url}/admin/`);
  expect(headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  const [ada, bo] = [new Client(url), new Client(url)];
  const users = [await ada.signIn(NAME), await bo.signIn("Bo")];
  const page = await visit(`${url}/admin`, { allow: /status of 40[01]/ });
  const sees = (text) => page.getByText(text).first().waitFor();
  async function confirm(label) {
    await button(page, label).first().click();
    await button(page, "Yes, do it").click();
  }
  async function submit(label, text, verb) {
    await page.getByLabel(label).fill(text);
    await button(page, verb).click();
  }

  await submit("ADMIN_TOKEN", "a guess", "Sign in");
  await sees("This needs ADMIN_TOKEN.");
  await looksRight(page, "operator-sign-in");
  await submit("ADMIN_TOKEN", adminToken, "Sign in");
  await follow(page, "New match");
  expect(await page.evaluate(() => sessionStorage.length + localStorage.length)).toBe(0);
  await submit("Players", "Ada\nBo", "Make the match");
  await sees("must be a user's id");
  await looksRight(page, "operator-new-match");
  await page.getByLabel("Terms").fill('{"turnSeconds": 3600}');
  await submit("Players", users.map(({ id }) => id).join("\n"), "Make the match");
  await sees(`Kept for ${users[1].id}`);
  const id = page.url().split("/").at(-1);
  for (const client of [ada, bo]) (await client.join("tic-tac-toe", id)).close();
  expect(
    await page.evaluate(() => location.href + JSON.stringify(localStorage) + document.cookie),
  ).not.toContain(adminToken);

  await until(async () => (await admin.events()).some(({ attempts }) => attempts > 0));
  await follow(page, "Events");
  await sees("<b>The receiver is down</b>");
  await looksRight(page, "operator-events");
  receiving = true;
  await button(page, "Send all again").click();
  await sees(/Sending [1-9] events? again/);
  await until(() => delivered.includes("match.started"));
  await follow(page, "Held");
  await sees("No match is held.");
  const damaged = await heldMatch();
  await button(page, "Refresh").click();
  await sees(damaged);
  for (const client of [ada, bo]) {
    const session = await client.join("tic-tac-toe", id);
    await session.act("pause");
    session.close();
  }
  await follow(page, "Matches");
  await sees(NAME);
  await sees("paused");
  await looksRight(page, "operator-matches");
  await follow(page, id);
  await button(page, "Kick").first().waitFor();
  await looksRight(page, "operator-match");
  await confirm("Kick");
  await sees("Ending: forfeited.");

  await follow(page, "Users");
  await submit("A user's id", "<img", "Search");
  await follow(page, NAME);
  await submit("Chips to give", "-250", "Give or take");
  await sees("9750 chips in the wallet");
  await button(page, "Mute").click();
  await confirm("Ban");
  await button(page, "Lift the ban").waitFor();
  await expect(ada.get("/me")).rejects.toThrow("banned");
  expect(await admin.user(users[0].id)).toMatchObject({ muted: true });
  await looksRight(page, "operator-user");
  expect(await page.locator("img").count()).toBe(0);
  await button(page, "Lift the ban").click();
  await button(page, "Ban").waitFor();
  expect((await saved(page, "Export")).balance).toBe(9750);

  // Ada's code replaces Bo, who has a match, only after a warning.
  const old = await visit(url, { route: "#/account", storageState: signedIn(url, ada) });
  await button(old, "Get a code").click();
  const code = await old.locator(".account-code").innerText();
  await looksRight(old, "account");
  const next = await visit(url, { storageState: signedIn(url, bo) });
  await next.getByRole("button", { name: "Change your name" }).click();
  await follow(next, "Move to another device");
  await next.getByLabel("The code that it shows").fill(code.toLowerCase());
  await button(next, "Use the code").click();
  await next.getByText("who has matches and 10,000 chips").waitFor();
  await looksRight(next, "account-warning");
  await button(next, "Yes, replace").click();
  await follow(next, "Wallet 9,750 chips");
  await next.getByText("The house took 250").waitFor();
  await next.evaluate(() => location.assign("#/account"));
  expect((await saved(next, "Download my data")).user.name).toBe(NAME);
  await old.close();
  await button(next, "Erase me").click();
  await button(next, "Yes, erase me").click();
  await next.getByRole("link", { name: "Wallet 10,000 chips" }).waitFor();
  await expect(ada.get("/me")).rejects.toMatchObject({ code: 401 });

  await follow(page, "Users");
  await submit("A user's id", users[1].id, "Search");
  await follow(page, "Bo");
  await confirm("Revoke tokens");
  await button(page, "Make a code for their device").click();
  await sees("works once");
  await expect(bo.get("/me")).rejects.toMatchObject({ code: 401 });
  await confirm("Erase");
  await sees("They are erased.");
  expect((await admin.match(id)).seats.map(({ name }) => name).join()).not.toMatch(/Ada|Bo/);
  await follow(page, "Log");
  await sees("eraseUser");
  expect(await page.locator(".items b").allInnerTexts()).toEqual(
    "eraseUser revokeTokens unban ban mute adjustChips kick retryEvents createMatch".split(" "),
  );
  await looksRight(page, "operator-log");
  await button(page, "Sign out").click();
  await button(page, "Sign in").waitFor();
});
