import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { edit } from "../cli/facedown.ts";
import { problemsOf, screenshot, visit } from "../support/browser.ts";

/** Another site, whose page frames the address in its query. Gives its origin. */
export async function otherSite() {
  const site = createServer((request, response) => {
    const framed = new URL(request.url, "http://base").searchParams.get("framed");
    response.setHeader("Content-Type", "text/html");
    response.end(
      `<link rel="icon" href="data:,"><iframe src="${framed}" width="700" height="600">`,
    );
  }).listen(0, "127.0.0.1");
  await once(site, "listening");
  onTestFinished(() => void site.close().closeAllConnections());
  // Another name than the game's, so that the browser treats the frame as a third party's.
  return `http://localhost:${site.address().port}`;
}

const statusOf = (page) => page.getByRole("status").innerText();
const choices = (page) => page.locator("fieldset:enabled button:enabled");

/** Presses each player's last choice in turn, until all are told who won. Gives what they are told. */
async function playToEnd(...pages) {
  const told = () => Promise.all(pages.map(statusOf));
  const isOver = async () => (await told()).every((status) => status.includes(" won."));
  const ready = async () =>
    (await Promise.all(pages.map((page) => choices(page).count()))).findIndex(Boolean);
  for (;;) {
    await expect.poll(async () => (await ready()) >= 0 || isOver()).toBe(true);
    const next = pages[await ready()];
    if (next) await choices(next).last().click();
    else if (await isOver()) return (await told()).map((status) => status.trim());
  }
}

/** Plays the template's game in Vite's page, with a change to the page and a restart on the way. */
export async function playTemplate(project, dev) {
  await dev.ready();
  const linkAfter = (words) => new RegExp(`${words}\\s+(http\\S+)`).exec(dev.out)?.[1];
  await expect.poll(() => linkAfter("Local:")).toBeDefined();
  const url = new URL(linkAfter("Local:")).origin;
  const page = await visit(url, { allow: /Failed to load resource|WebSocket|Room connection/ });
  await page.getByText("Nobody is waiting.").waitFor();
  await screenshot(page, "template-lobby");
  // Both clicks come before React has drawn anything.
  await page.getByRole("button", { name: "Play a bot" }).evaluate((button) => {
    button.click();
    button.click();
  });
  await choices(page).first().dblclick();
  await page.getByText("took the trick").waitFor();
  await page.getByText("Lay a card face down.").waitFor();
  // A press beside a card, and a second that slips onto it, are one double click and no move.
  const { x, y } = await choices(page).first().boundingBox();
  await page.mouse.click(x - 10, y + 20);
  await page.evaluate(() => Object.assign(window, { pressGap: 50 }));
  await page.mouse.click(x + 10, y + 20);
  expect(await choices(page).count()).toBe(4);
  expect(await problemsOf(page)).toEqual([]);
  await screenshot(page, "template-table");

  await page.evaluate(() => Object.assign(window, { notReloaded: true }));
  edit(`${project}/page/table.tsx`, "Lay a card face down.", "Pick one.");
  await page.getByText("Pick one.").waitFor();
  edit(`${project}/rooms/bluff/bot.ts`, "slice(-2)", "slice(-1)");
  await page.getByText("Reconnecting…").waitFor();
  expect(await choices(page).count()).toBe(0);
  expect(await playToEnd(page)).toEqual([expect.stringMatching(/ won\.$/)]);
  expect(await page.evaluate(() => window.notReloaded)).toBe(true);
  expect((await fetch(`${url}/@fs${project}/data/facedown.db`)).status).toBe(403);

  const id = new URL(page.url()).hash.slice(1);
  const inspector = linkAfter("The inspector opens at");
  await page.goto(inspector);
  await page.locator(`a[href*="${id}"]`).first().waitFor();
  const matches = await page.evaluate(async () => (await fetch("/inspect")).json());
  expect(matches.map((match) => match.id)).toEqual([id]);
  await page.close();
}

/** Two people play the tutorial's game: one at its own address, and one in another site's frame. */
export async function playBluff(url, site) {
  const ann = await visit(url);
  await ann.getByRole("button", { name: "Open a table" }).click();
  await ann.getByText("Waiting for the other player.").waitFor();
  const portal = await visit(site, { route: `&framed=${url}` });
  const bob = portal.frameLocator("iframe");
  await bob.getByRole("link", { name: /^Join / }).click();

  await ann.getByText(/You have \d+ seconds/).waitFor();
  const card = await ann.locator(".card").innerText();
  expect(await choices(ann).first().innerText()).toBe(`Claim ${card}`);
  expect(await bob.locator(".card").innerText()).toBe("?");
  const shown = await statusOf(ann);
  await expect.poll(() => statusOf(ann)).not.toBe(shown);
  await screenshot(ann, "tutorial-table");
  await choices(ann).last().click();
  await bob.getByRole("button", { name: "Doubt it" }).click();

  // She keeps her seat through a reload, and is told of the doubt that she has no update for.
  await bob.getByText(`The card was ${card}.`).waitFor();
  await ann.reload();
  await ann.getByText(`The card was ${card}.`).waitFor();
  await screenshot(portal, "tutorial-framed");
  const told = await playToEnd(ann, bob);
  const { result } = await (
    await fetch(`${url}/games/bluff/${new URL(ann.url()).hash.slice(1)}`)
  ).json();
  const expected = (seat) =>
    result.winners.length === 0 ? /^Nobody/ : result.winners[0] === seat ? /^You/ : /^Guest/;
  expect(told).toEqual([0, 1].map((seat) => expect.stringMatching(expected(seat))));
  expect(result.reason).toBe("finished");
}
