import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { ask } from "../backend/studio.ts";
import { browserTest, builtDemo, problemsOf, screenshot, visit } from "../support/browser.ts";
import { testServer } from "../support/server.ts";

const GAME = "tic-tac-toe";
const { url, admin } = await testServer({
  rooms: [gameRoom(ticTacToe)],
  page: builtDemo(),
  authenticate: (name) => ({ id: name, name }),
  rated: { "tic-tac-toe": { turnSeconds: 30, pace: 0 } },
});

const call = async (name, at, body) => (await ask(url, name, at, body)).body;
const button = (page, name) => page.getByRole("button", { name, exact: true });
const region = (page, name) => page.getByRole("region", { name, exact: true });

async function looksRight(page, name) {
  await screenshot(page, name);
  expect(await problemsOf(page)).toEqual([]);
}

/** A rival who resigns at their first turn. */
async function giveUp(name, id) {
  await call(name, `POST /games/${GAME}/${id}/join`);
  await call(name, `GET /games/${GAME}/${id}/turn?wait=50`);
  await call(name, `POST /games/${GAME}/${id}/act`, { id: 1, name: "resign" });
}

/** Moves if that is asked for, and waits for the result. */
async function playOn(page) {
  const offers = page.locator(".generic-offers:enabled").first();
  await offers.or(region(page, "Result")).first().waitFor();
  if (await offers.isVisible()) await offers.getByRole("button").first().click();
  await page.getByRole("heading", { name: "You win!" }).waitFor();
}

browserTest(
  "a person enters a tournament, plays it out, and sees their prize and rating",
  async () => {
    const { id } = await admin.createTournament({
      game: "tic-tac-toe",
      name: "Friday Cup",
      format: "swiss",
      maxPlayers: 4,
      fee: 100,
      prizes: [75, 25],
    });
    const rivals = ["Ada", "<b>Bo</b>", "Cy"];
    const entry = `/tournaments/${id}/entry`;
    for (const name of rivals) await call(name, `POST ${entry}`);
    const page = await visit(url);
    await button(page, "Play a bot").waitFor();
    await screenshot(page, "lobby-links");
    await page.getByRole("link", { name: "Tournaments" }).click();
    await page.getByRole("link", { name: /Friday Cup/ }).waitFor();
    await looksRight(page, "tournaments");
    await page.getByRole("link", { name: /Friday Cup/ }).click();
    await button(page, "Enter for 100 chips").waitFor();
    await looksRight(page, "tournament-open");
    await button(page, "Enter for 100 chips").click();

    for (const round of [1, 2]) {
      await expect.poll(() => call("Ada", `GET ${entry}`)).toMatchObject({ round });
      if (round === 1) {
        // Someone who goes back to the pairings is led to their seat, and not to the spectators.
        await page.getByText("This match is rated.").waitFor();
        await page.evaluate((to) => location.assign(to), `#/tournaments/${id}`);
        const rounds = region(page, "Rounds");
        await rounds.getByRole("link", { name: "Watch" }).first().waitFor();
        expect(await rounds.getByRole("link", { name: "Watch" }).count()).toBe(1);
        await rounds.getByRole("link", { name: "Play" }).click();
      }
      const resigning = rivals.map(async (name) =>
        giveUp(name, (await call(name, `GET ${entry}`)).match),
      );
      await playOn(page);
      await Promise.all(resigning);
      await page
        .getByText(round === 1 ? "Your rating is now 3.44 (+3.44)." : "Your rating is now")
        .waitFor();
      if (round === 1) await looksRight(page, "rated-result");
      await page.getByRole("link", { name: "Back to the tournament" }).click();
    }
    await page.getByText("You finished 1st, and won 300 chips.").waitFor();
    expect(await region(page, "Standings").innerText()).toContain("<b>Bo</b>");
    await looksRight(page, "tournament-over");

    await page.evaluate(() => location.assign("#/ratings"));
    await page
      .getByRole("img", { name: /Your rating went from 0.00 to .* in 2 rated matches/ })
      .waitFor();
    expect(await region(page, "Leaderboard").getByRole("row").nth(1).innerText()).toMatch(
      /^1\s.*you/s,
    );
    await looksRight(page, "ratings");
  },
);

browserTest("a person looks for a rated match, stops, looks again and is paired", async () => {
  const page = await visit(url, { route: "#/ratings/tic-tac-toe" });
  const answered = (method) =>
    page.waitForResponse((it) => it.url().includes("/queues/") && it.request().method() === method);
  await button(page, "Find a rated match").click();
  const [left] = await Promise.all([answered("DELETE"), button(page, "Stop looking").click()]);
  expect((await left.json()).status).toBe("out");
  await button(page, "Find a rated match").click();
  await call("Di", `POST /queues/${GAME}`);
  const { match } = await call("Di", `GET /queues/${GAME}?wait=50`);
  await page.getByText("The other seats are kept for your opponents.").waitFor();
  await screenshot(page, "rated-waiting");
  expect(await page.locator(".plate.empty").innerText()).toBe("Kept seat");
  await button(page, "Menu").click();
  await page.getByLabel("Link for spectators").waitFor();
  expect(await page.getByLabel("Link to a free seat").count()).toBe(0);
  await button(page, "Close").click();
  await Promise.all([giveUp("Di", match), playOn(page)]);
  await page.getByRole("link", { name: "Rated play" }).click();
  await region(page, "Your profile").getByText("3.44", { exact: true }).waitFor();
});
