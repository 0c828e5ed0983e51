import { Client } from "facedown/client";
import { expect, onTestFinished } from "vitest";
import { DynastyRoom } from "../../rooms/dynasty/room.ts";
import { printedCard } from "../../schema/dynasty/cards.ts";
import { dynasty } from "../../schema/dynasty.ts";
import { browserTest, builtDemo, problemsOf, screenshot, visit } from "../support/browser.ts";
import { dealFrom } from "../support/seed.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [DynastyRoom], page: builtDemo() });

const button = (within, name) => within.getByRole("button", { name }).first();
const promptOf = (page) => page.getByRole("region", { name: "What to do" });
const fights = (card) => card?.name && printedCard(card.name).type === "personality";
const armyOf = (state, seat) =>
  Object.values(state.battlefield).filter((card) => card.seat === seat && fights(card));

/** A rival that keeps one personality and attacks with it, which is too little to take a province. */
function rivalMove({ state, turn }) {
  const offer = (name) => turn.offers.find((each) => each.name === name)?.args;
  const least = (choice) => (choice.kind === "one" ? choice.of[0] : choice.of.slice(0, choice.min));
  if (armyOf(state, 0).length === 0) {
    const province = offer("recruit")?.province.of.find((at) =>
      fights(state.seats[0].provinces[at].card),
    );
    if (province !== undefined) return ["recruit", { province }];
  }
  const wanted = [
    "produce",
    "choose",
    "order",
    "attack",
    armyOf(state, 0).length === 0 && "discard",
    "pass",
  ];
  const name = wanted.find(offer);
  return [
    name,
    Object.fromEntries(Object.entries(offer(name)).map(([key, of]) => [key, least(of)])),
  ];
}

/** The things that the page's player must have done before it goes looking for the end. */
function playerAt(page, rival) {
  const prompt = promptOf(page);
  const done = new Set();
  const state = () => rival.state;

  async function once(name) {
    if (!done.has(name)) await screenshot(page, `dynasty-${name}`);
    if (!done.has(name) && name === "attack") expect(await problemsOf(page)).toEqual([]);
    done.add(name);
  }

  async function pay() {
    await once("payment");
    if (done.has("cancel")) return button(prompt, /: \d+ gold$/).click();
    done.add("cancel");
    await button(prompt, "Cancel the payment").click();
  }

  async function assign(side) {
    const send = button(page, /^Send: /);
    if (done.has(side) || (await send.count()) === 0) return button(prompt, /^Do not/).click();
    const { step } = state();
    await prompt.getByRole("radio").last().check();
    await send.click();
    await button(page, /^To \d: /).click();
    await button(prompt, `Do not ${side}`).waitFor();
    await send.click();
    await once(side);
    expect(await page.locator(".dynasty-siege").innerText()).toMatch(
      side === "attack" ? /[1-9] v 0/ : /[1-9] v [1-9]/,
    );
    expect(state().step).toBe(step);
    await button(prompt, /^Confirm the/).click();
    await page
      .getByRole("log")
      .getByText(side === "attack" ? "to attack province 4" : "to defend province 1")
      .nth(0)
      .waitFor();
    await expect.poll(() => state().step, { timeout: 60_000 }).toBeGreaterThan(step + 1);
  }

  async function act() {
    const verse = button(prompt, "Play Humbling Verse");
    const humbled = armyOf(state(), 0).find(({ modifiers }) => modifiers.length > 0);
    if (humbled && !done.has("modifier")) {
      await button(page.locator(".far .dynasty-field"), humbled.name).click();
      const stats = await page.getByRole("list", { name: "Stats" }).innerText();
      expect(stats).toMatch(/1 force \(printed \d\)\s+force set to 1 by Humbling Verse/);
      await once("modifier");
      await page.keyboard.press("Escape");
    }
    if (done.has("modifier") || (await verse.count()) === 0) return button(prompt, /^Pass/).click();
    await once("action");
    await verse.click();
    await button(page.getByRole("dialog"), "Play for 1 gold").click();
  }

  async function search() {
    await button(prompt, "Legacy search").click();
    const dialog = page.getByRole("dialog");
    const doomed = (await button(dialog, "Search and lose").count()) > 0;
    expect(await dialog.innerText()).toContain(doomed ? "loses the game" : "Legacy holding");
    await dialog.getByRole("radio").first().check();
    await once(doomed ? "doomed" : "legacy");
    await button(dialog, doomed ? "Search and lose" : "Banish and search").click();
  }

  async function develop() {
    const fought = done.has("attack") && done.has("defend");
    if (fought && (await button(prompt, "Legacy search").count()) > 0) return search();
    const recruit = button(page, /^Recruit: .* force/);
    const discard = button(page, /^(Recruit|Discard): /);
    const wanted = !fought && armyOf(state(), 1).length === 0;
    if (!wanted || (await discard.count()) === 0) return button(prompt, "End turn").click();
    const affordable = (await recruit.count()) > 0;
    await once("provinces");
    await (affordable ? recruit : discard).click();
    if (affordable) await once("detail");
    await button(page.getByRole("dialog"), affordable ? /^Recruit for/ : /^Discard/).click();
  }

  async function answer() {
    if ((await button(prompt, "Place the Legacy card").count()) > 0) {
      const dialog = page.getByRole("dialog");
      await dialog
        .getByRole("radio", { name: /Province \d/ })
        .first()
        .check();
      await once("fetch");
      return button(dialog, "Put it there").click();
    }
    const confirm = button(prompt, /^(Confirm|Carry on)/);
    while (await confirm.isDisabled())
      await prompt.getByRole("button", { pressed: false }).first().click();
    await once("choose");
    await confirm.click();
  }

  function move() {
    const { payment, question, phase, active } = state();
    if (payment) return pay();
    if (question) return answer();
    if (phase === "action") return act();
    return phase === "attack" ? assign(active === 1 ? "attack" : "defend") : develop();
  }

  return { done, move };
}

browserTest(
  "a player recruits, attacks and defends, then is warned of the search that loses",
  async () => {
    // This deals the second seat a Humbling Verse.
    dealFrom("duel 0");
    const client = new Client(url);
    await client.signIn("Rival");
    const rules = { hostClan: "Ember", guestClan: "Reed" };
    const rival = await client.create(dynasty, { rules, private: true, pace: 0, turnSeconds: 0 });
    onTestFinished(() => rival.close());
    const page = await visit(url, { route: `#/play/dynasty/${rival.id}` });
    await promptOf(page).waitFor();
    const player = playerAt(page, rival);

    while (!rival.state.over) {
      const { step } = rival.state;
      if (rival.turn) await rival.move(...rivalMove(rival));
      else if (rival.waiting.includes(1)) {
        await page.locator(`.stage[data-step="${step}"] .asking`).waitFor();
        await player.move();
      }
      await expect
        .poll(() => rival.state.step, { timeout: 60_000, interval: 5 })
        .toBeGreaterThan(step);
    }

    expect([...player.done]).toEqual(
      expect.arrayContaining(["cancel", "modifier", "attack", "defend", "doomed"]),
    );
    await page
      .getByRole("heading", { name: "Rival wins: a Legacy search found nothing" })
      .waitFor();
    expect(await page.getByRole("log", { name: "Events" }).innerText()).toMatch(/Battle at/);
    await screenshot(page, "dynasty-over");
    await button(page, "Why?").click();
    const chain = page.locator(".dynasty-chain", { hasText: "plays Humbling Verse" });
    expect(await chain.innerText()).toMatch(/plays Humbling Verse.*set to 1/s);
    await screenshot(page, "dynasty-why");
    expect(await problemsOf(page)).toEqual([]);
  },
);
