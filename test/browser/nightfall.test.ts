import { join } from "node:path";
import { expect } from "vitest";
import { browserTest, PHONE, problemsOf, screenshot, visit } from "../support/browser.ts";
import { guest } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";
import { scratchFolder } from "../support/server.ts";
import { button } from "./own-match.ts";

const DATABASE_URL = `sqlite:${join(scratchFolder(), "nightfall.db")}`;
const LOOKS = { viewport: PHONE, allow: /WebSocket|ERR_CONNECTION|ERR_EMPTY|room .* not found/i };

const each = (players, act) => Promise.all(players.map(act));
const phase = ({ page }, name) => page.locator(`.stage[data-phase="${name}"]`).waitFor();
const chatOf = ({ page }) => page.getByRole("log", { name: "Chat" });

/** The host sets a table up, throws a stranger out, and starts once six friends have come. */
async function gather(url) {
  const host = await visit(url, LOOKS);
  await button(host.getByRole("article", { name: "Nightfall" }), "Set up").click();
  await host.getByLabel("I start it").check();
  await host.getByLabel("Time for a turn").selectOption("No turn clock");
  await host.getByText("talk still ends after 8 minutes").waitFor();
  await button(host, "Open the table").click();
  const code = await host.locator(".table-code b").innerText();
  expect(await button(host, "Start").isDisabled()).toBe(true);
  await (await guest(url, "Stranger")).joinById(code);

  const typist = await visit(url, LOOKS);
  await typist
    .getByLabel("A table's code")
    .fill(`${code.slice(0, 3)} ${code.slice(3)}`.toLowerCase());
  await button(typist, "Join").click();
  const route = new URL(host.url()).hash;
  const pages = [host, typist];
  while (pages.length < 7) pages.push(await visit(url, { ...LOOKS, route }));
  await host.getByText("8 of up to 12 are here").waitFor();
  await screenshot(host, "nightfall-host");
  expect(await problemsOf(host)).toEqual([]);
  await button(host, "Remove Stranger").click();
  await button(host, "Yes, remove").click();
  await typist.getByText("7 of up to 12 are here").waitFor();
  await button(host, "Start").click();
  return each(pages, async (page) => ({
    page,
    role: /You are (?:a|the) (\w+)/.exec(await page.getByText(/^You are /).innerText())[1],
    name: await page.locator(".plate:has(.you) .plate-name").getAttribute("title"),
  }));
}

async function point({ page }, { name }) {
  await button(page, `Choose ${name}`).click();
  await button(page, `Point at ${name}`).click();
  await page.locator(".stage:not([data-turn]), .stage[data-phase=talk]").waitFor();
}

async function banish(living, wolf, words) {
  await each(living, ({ page }) => button(page, "Done talking").click());
  const accusers = living.filter((player) => player !== wolf);
  await each(accusers, ({ page }) => button(page, `Vote against ${wolf.name}`).click());
  await each(accusers, ({ page }) => button(page, "Lock my vote").click());
  await button(wolf.page, "Vote for nobody").click();
  await wolf.page.getByLabel("Last words").fill(words);
  await screenshot(wolf.page, "nightfall-last-words");
  await button(wolf.page, "Say it").click();
}

browserTest(
  "seven browsers finish Nightfall, though the server is killed in the night",
  async () => {
    const server = await spawnServer({ DATABASE_URL });
    const players = await gather(server.url);
    const having = (role) => players.filter((player) => player.role === role);
    const [[wolf, otherWolf], [seer], [healer]] = ["wolf", "seer", "healer"].map(having);
    const [prey, ann, bob] = having("villager");

    await wolf.page.getByLabel("Say something to: wolves").fill("That one, then");
    await button(wolf.page, "Send").click();
    await chatOf(otherWolf).getByText("That one, then").waitFor();
    await otherWolf.page.getByLabel("Say something to: wolves").fill("Agreed, fellow wolf");
    expect(await ann.page.getByPlaceholder("You cannot speak now").isDisabled()).toBe(true);
    await screenshot(wolf.page, "nightfall-night");
    await Promise.all([point(wolf, prey), point(seer, wolf), point(prey, ann)]);

    await server.stop("SIGKILL");
    const trouble = ({ page }) => page.getByText("Reconnecting");
    await each(players, (player) => trouble(player).waitFor());
    await spawnServer({ DATABASE_URL, PORT: server.port });
    await each(players, (player) => trouble(player).waitFor({ state: "hidden", timeout: 60_000 }));
    await each([otherWolf, healer, ann, bob], (player) =>
      point(player, player === otherWolf ? prey : seer),
    );

    await each(players, (player) => phase(player, "talk"));
    await bob.page.getByRole("log").getByText(`${prey.name} was eaten`).waitFor();
    expect(await seer.page.locator(".nightfall-secret").allInnerTexts()).toEqual(["wolf"]);
    expect(await ann.page.locator(".nightfall-secret").count()).toBe(0);
    // What was typed for the pack is not left where one key would send it to the village.
    expect(await otherWolf.page.getByLabel("Say something", { exact: true }).inputValue()).toBe("");
    await prey.page.getByLabel("Say something to: ghosts").waitFor();
    await button(seer.page, "Claim a role").click();
    await button(seer.page, "the seer").click();
    await ann.page.getByRole("log").getByText(`${seer.name} claims to be the seer`).waitFor();
    await banish([wolf, otherWolf, seer, healer, ann, bob], wolf, "<b>Grr</b>");

    await phase(ann, "night");
    await each([otherWolf, healer, ann, bob], (player) => point(player, seer));
    await point(seer, otherWolf);
    await banish([otherWolf, seer, healer, ann, bob], otherWolf, "Well played");
    await each(players, ({ page, role }) => {
      const name = `The village wins, and ${role === "wolf" ? "you lose" : "so do you!"}`;
      return page.getByRole("heading", { name }).waitFor();
    });
    await prey.page.getByRole("log").getByText("<b>Grr</b>").waitFor();
    const heard = await each(players, (player) =>
      chatOf(player).getByText("That one, then").count(),
    );
    expect(heard).toEqual(players.map(({ role }) => Number(role === "wolf")));
    await screenshot(prey.page, "nightfall-over");
  },
);
