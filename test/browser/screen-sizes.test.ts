import { Client } from "facedown/client";
import { expect } from "vitest";
import { rooms } from "../../rooms/index.ts";
import {
  browserTest,
  builtDemo,
  PHONE,
  problemsOf,
  screenshot,
  signedIn,
  visit,
} from "../support/browser.ts";
import { testServer } from "../support/server.ts";
import { outOfView, SIZES } from "./in-view.ts";

const { url } = await testServer({ rooms, page: builtDemo() });
const games = await (await fetch(`${url}/games`)).json();

// A pace of 0 would stop the animations whatever the viewer wished.
const CALM = { pace: 0.1, reducedMotion: "reduce", hasTouch: true };

const offered = ({ turn }, name) => turn.offers.find((offer) => offer.name === name);

/** When a table is at its fullest, if that is later than the first turn. */
const FULLEST = {
  arena: ({ state }) => state.centre.length > 5,
  dynasty: (session) => offered(session, "defend") || offered(session, "attack"),
  holdem: (session) => session.state.board.length > 0 && offered(session, "raise"),
  "poker-mario-kart": ({ state, seat }) => state.seats[seat].items.length === 5,
};
/** Moves that fill a table up and keep the player at it, the best first. */
const QUIET = ["produce", "recruit", "discard", "pass", "check", "call", "postBlind"];

const least = ({ kind, of, min }) =>
  kind === "int" ? min : kind === "one" ? of[0] : of.slice(0, min);

/** Plays with every seat taken until the table is at its fullest, and leaves that turn open. */
async function fullTable(client, { id, seats, levels, turnBased }) {
  const session = await client.create(id, {
    ...(levels.length > 0 &&
      turnBased && { seats: seats.max, bots: seats.max - 1, turnSeconds: 900 }),
    private: true,
    pace: 0,
  });
  while (turnBased) {
    await expect.poll(() => session.turn ?? session.state.over, { interval: 1 }).toBeTruthy();
    expect(session.state.over, `${id} ended first`).toBe(false);
    if (!FULLEST[id] || FULLEST[id](session)) break;
    const { name, args } =
      QUIET.map((move) => offered(session, move)).find(Boolean) ?? session.turn.offers[0];
    await session.move(
      name,
      Object.fromEntries(Object.entries(args).map(([arg, choice]) => [arg, least(choice)])),
    );
  }
  session.close();
  return session.id;
}

/** What a table must not do, beyond `problemsOf` and `outOfView`. */
const faultsOf = (page) =>
  page.evaluate(() => {
    const isCut = (text) =>
      text && (text.scrollHeight > text.clientHeight + 4 || text.scrollWidth > text.clientWidth);
    const rim = document.querySelector(".stage").getBoundingClientRect().bottom;
    return [
      isCut(document.querySelector("h1")) && "the title is cut off",
      isCut(document.querySelector(".plate:has(.you) .plate-name > span")) && "the name is cut off",
      innerWidth > 900 && rim > innerHeight && `the rim is cut off by ${rim - innerHeight}px`,
      document.getAnimations().some(({ playState }) => playState === "running") &&
        "something moves",
    ].filter(Boolean);
  });

browserTest(
  "every game's fullest turn is in view at each size, and the game explains itself",
  async () => {
    const client = new Client(url);
    await client.signIn();
    const page = await visit(url, {
      ...CALM,
      route: "#/wallet",
      storageState: signedIn(url, client),
    });
    for (const [index, game] of games.entries()) {
      const link = `#/play/${game.id}/${await fullTable(client, game)}`;
      await page.evaluate((to) => location.assign(to), link);
      await page.getByRole("heading", { level: 1, name: game.name }).waitFor();
      await page.locator(game.turnBased ? ".bar [role=timer]" : ".stage").waitFor();
      const found = [];
      for (const size of SIZES) {
        await page.setViewportSize(size);
        await page.evaluate(() => scrollTo(0, 0));
        await screenshot(page, game.id, { [`${size.width}x${size.height}`]: size });
        found.push(...(await outOfView(page)), ...(await faultsOf(page)));
        if (size === SIZES[index % 2 ? 0 : 3]) found.push(...(await problemsOf(page)));
      }
      await page.setViewportSize(PHONE);
      await page.getByRole("banner").getByRole("button", { name: "Rules" }).tap();
      const rules = page.getByRole("dialog", { name: `How to play ${game.name}` });
      expect((await rules.innerText()).length).toBeGreaterThan(200);
      expect.soft([...found, ...(await problemsOf(page))], game.name).toEqual([]);
    }
  },
  60_000 * games.length,
);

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
  await page.setViewportSize(SIZES[0]);
  const cut = (name) => name.scrollWidth - name.clientWidth;
  expect(await page.locator(".name-button bdi").evaluate(cut)).toBe(0);
  await page.setViewportSize(PHONE);
  const card = page.getByRole("article", { name: "Poker Mario Kart" });
  await card.getByRole("button", { name: /^Play/ }).tap();
  await page.locator(".stage").waitFor();
  expect(await kilobytes()).toBeGreaterThan(750);

  await page.goto(page.url().replace("/play/", "/watch/"));
  await page.getByRole("banner").getByText("watching").waitFor();
  expect([...(await faultsOf(page)), ...(await outOfView(page))]).toEqual([]);
  await page.locator("h1").evaluate((title) => {
    title.append(" and more".repeat(20));
    title.animate({ opacity: 0 }, { duration: 1000, iterations: Infinity });
    document.querySelector(".stage").style.marginTop = "400px";
  });
  expect(await faultsOf(page)).toEqual(["the title is cut off", "something moves"]);
  expect(await outOfView(page)).toEqual([expect.stringMatching(/^kart-prompt .* out of view$/)]);
});
