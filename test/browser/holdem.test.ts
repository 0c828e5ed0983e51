import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { handName } from "../../client-demo/games/holdem/words.ts";
import { cardName } from "../../client-demo/pieces/card.tsx";
import { HoldemRoom } from "../../rooms/holdem/room.ts";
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

const { url } = await testServer({ rooms: [HoldemRoom], page: builtDemo() });

const button = (page, name) => page.getByRole("button", { name });
const logged = (page, text) => page.getByRole("log", { name: "Events" }).getByText(text).first();
const number = (text) => Number(text.replace(/\D/g, ""));
const stepOf = (page) => page.locator(".stage").getAttribute("data-step");

/** Presses a button, and waits for the step that it makes. */
async function press(page, name) {
  const step = await stepOf(page);
  await button(page, name).first().click();
  await page.locator(`.stage:not([data-step="${step}"])`).waitFor();
}

/** Plays as cheaply as it can until a condition holds on the viewer's turn. */
async function playUntil(page, holds) {
  for (;;) {
    await page.locator(".holdem-choices fieldset:enabled").waitFor();
    if (await holds()) return;
    await press(page, (await button(page, "Check").isVisible()) ? "Check" : /^(Post|Fold|Show)/);
  }
}

async function saved(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  expect(file.suggestedFilename()).toMatch(/^holdem-.+\.ohh$/);
  const text = readFileSync(await file.path(), "utf8");
  return text
    .trim()
    .split("\n\n")
    .map((hand) => JSON.parse(hand).ohh);
}

browserTest("a sitting against bots, from the buy-in to the wallet", async () => {
  const page = await visit(url);
  await page.getByRole("link", { name: "Wallet 10,000 chips" }).waitFor();
  await screenshot(page, "holdem-lobby");
  await button(page, "Set up").click();
  await page.getByRole("combobox", { name: "Bots" }).selectOption("5");
  await page.getByLabel("Chips that you bring").fill("600");
  await button(page, "Open the table").click();

  await playUntil(page, () => button(page, /^Post the/).isVisible());
  await screenshot(page, "holdem-blind");
  await press(page, /^Post the/);
  const slider = page.getByRole("slider");
  await playUntil(page, () => slider.isVisible());
  const to = Number(await slider.getAttribute("min")) + 2;
  await slider.press("ArrowRight");
  await slider.press("ArrowRight");
  expect(await page.getByRole("spinbutton").inputValue()).toBe(String(to));
  await screenshot(page, "holdem-raise");
  expect(await problemsOf(page)).toEqual([]);
  await press(page, new RegExp(`^(Raise to|Bet) ${to}$`));
  const name = await page.locator('[data-row="0"] .plate-name').textContent();
  await logged(page, new RegExp(`^${name} (raises to|bets) ${to}\\.`)).waitFor();

  await button(page, "Add chips").click();
  await page.getByRole("dialog").getByRole("spinbutton").fill("250");
  await screenshot(page, "holdem-top-up");
  await button(page, "Add 250").click();
  await logged(page, `${name} adds 250 chips.`).waitFor();

  await playUntil(page, () => logged(page, "Hand 3 is over.").isVisible());
  await button(page, "Histories").click();
  const [latest, ...others] = await saved(page, "The latest hand");
  const sitting = await saved(page, "The whole sitting");
  expect(others).toEqual([]);
  expect(sitting.at(-1)).toEqual(latest);
  expect(sitting[0].players.find((player) => player.name === name).starting_stack).toBe(600);
  await screenshot(page, "holdem-histories");
  await page.keyboard.press("Escape");

  await button(page, "Sit out").click();
  await button(page, "Sit back in").waitFor();
  await button(page, "Leave").click();
  await button(page, "Cash out").click();
  const receipt = await page.getByText("the ledger agrees").innerText();
  const funds = await page.getByRole("definition").allInnerTexts();
  const lines = await page.locator(".wallet-ledger b").allInnerTexts();
  while (await button(page, "Older").and(page.locator(":enabled")).isVisible()) {
    const top = await page.locator("tbody tr").first().elementHandle();
    await button(page, "Older").click();
    await top.waitForElementState("hidden");
    lines.push(...(await page.locator(".wallet-ledger b").allInnerTexts()));
  }
  const total = (start) =>
    lines.filter((line) => start.test(line)).reduce((sum, line) => sum + number(line), 0);
  const balance = 10_000 + total(/^Won/) - total(/^Lost/);
  expect(lines).toEqual(expect.arrayContaining(["Bought in for 600", "Topped up by 250"]));
  expect(funds.map(number)).toEqual([balance, 0, balance]);
  expect(number(receipt)).toBe(balance - 10_000 + total(/^(Bought|Topped)/));
});

browserTest("a full table on a phone: blinds, side pots and the winning five", async () => {
  const host = await guest(url, "<b>Ada of the very long name");
  const first = await host.create("holdem", { seats: 10, pace: 0, turnSeconds: 900 });
  const id = first.room.roomId;
  const others = [first];
  const stacks = { Bo: 200, Cy: 350, Di: 900, Eve: 900, Flo: 900, Gus: 900, Hal: 900, Ivy: 900 };
  for (const [name, buyIn] of Object.entries(stacks)) {
    others.push(await (await guest(url, name)).joinById(id, { buyIn }));
  }
  const page = await visit(url, { route: `#/play/holdem/${id}`, viewport: PHONE });
  await page.getByText("Blinds 5/10 · 15 minutes a turn").waitFor();
  await page.getByRole("spinbutton").fill("199");
  await button(page, "Sit down with").click();
  expect(await page.locator("dialog input:invalid").count()).toBe(1);
  await page.getByRole("spinbutton").fill("1500");
  await screenshot(page, "holdem-buy-in");
  await button(page, "Sit down with 1,500").click();
  await page.getByText("You are dealt in from the next hand.").waitFor();
  await page.getByLabel("Post my blinds for me").check();
  await page.reload();
  expect(await page.getByLabel("Post my blinds for me").isChecked()).toBe(true);

  /** The others make the first of these moves that they can, until a condition holds. */
  async function othersPlay(names, done) {
    for (;;) {
      await first.until(({ update }) => done() || others[update.waiting[0]]);
      if (done()) return;
      await reach(others, first.update.step);
      const seat = others[first.update.waiting[0]];
      const { offers } = seat.update.turn;
      const wanted = names(seat.update.seat).flatMap((name) =>
        offers.filter((o) => o.name === name),
      );
      const [{ name, args }] = wanted;
      await reach(others, (await seat.move(name, args.to ? { to: args.to.max } : {})).step);
    }
  }
  const mine = () => first.update.waiting.includes(9);
  // The two short stacks go all in, and everyone else calls, then checks.
  const plan = (seat) => [
    "postBlind",
    ...([1, 2].includes(seat) ? ["raise"] : []),
    "check",
    "call",
    "show",
  ];
  await othersPlay(
    () => ["postBlind", "fold"],
    () => first.state.round === 2,
  );
  while (first.state.phase !== "flop" || !mine()) {
    if (mine()) {
      const { step } = first.update;
      if (first.state.seats[9].owes === 350 - first.state.seats[9].bet) {
        await button(page, /^Call 3/).waitFor();
        await screenshot(page, "holdem-ten-bets");
      }
      await button(page, /^(Call|Check)/).click();
      await reach(others, step + 1);
    }
    await othersPlay(plan, mine);
  }
  await page.locator('[data-phase="flop"] .holdem-choices').waitFor();
  const pots = page.getByRole("list", { name: "Pots" }).getByRole("listitem");
  const sizes = first.state.pots.map(({ amount }) => amount.toLocaleString("en"));
  expect(await pots.allInnerTexts()).toEqual([`Main: ${sizes[0]}`, `Side 1: ${sizes[1]}`]);
  expect(await page.locator(".holdem-hole.up").count()).toBe(1);
  expect(await page.locator('[data-row="0"]').getByRole("timer").count()).toBe(1);
  await screenshot(page, "holdem-side-pots");
  expect(await problemsOf(page)).toEqual([]);

  while (first.state.round === 2) {
    const { step } = first.update;
    await page.locator(`.stage[data-step="${step}"]`).waitFor();
    await button(page, /^(Check|Show)/).click();
    await reach(others, step + 1);
    await othersPlay(plan, () => mine() || first.state.round > 2);
  }
  // With no pauses, the showdown stands still only in the replay.
  const paid = first.states.findLast(({ awards }) => awards.length > 0);
  await page.goto(page.url().replace("/play/", "/replay/"));
  await page.getByRole("slider").fill(String(paid.step));
  for (const pot of [1, 0]) {
    await button(page, pot === 0 ? "Main pot" : "Side pot 1").click();
    const awards = paid.awards.filter((award) => award.pot === pot);
    const five = new Set(awards.flatMap(({ cards }) => cards));
    const lit = await page
      .locator(".holdem-card.lit .card")
      .evaluateAll((cards) => cards.map((card) => card.ariaLabel));
    expect(lit.sort()).toEqual([...five].map(cardName).sort());
    expect(await page.locator(".holdem-verdict").innerText()).toBe(handName(awards[0].cards));
  }
  await screenshot(page, "holdem-showdown");
  expect(await problemsOf(page)).toEqual([]);
  await button(page, "Rules").click();
  await screenshot(page, "holdem-rules");
});

browserTest("a blind is posted for someone who asked, and leaving waits for the hand", async () => {
  const ada = await (await guest(url, "Ada")).create("holdem", { seats: 2, pace: 0 });
  const page = await visit(url, { route: `#/play/holdem/${ada.room.roomId}`, pace: 0.2 });
  await button(page, "Sit down with 1,000").click();
  await page.getByLabel("Post my blinds for me").check();
  await ada.until(({ state }) => state.seats[1].bet > 0);
  const blind = ada.state.seats[1].bet;
  await button(page, "Leave").click();
  await button(page, "Cash out").click();
  await page.getByText("You leave, and are paid, when this hand ends.").waitFor();
  await screenshot(page, "holdem-leaving");
  await ada.move("postBlind");
  await ada.until(({ update, state }) => update.turn || state.seats[1].status === "empty");
  if (ada.update.turn) await ada.move("raise", { to: 100 });
  const receipt = await page.getByText("the ledger agrees").innerText();
  expect(number(receipt)).toBe(1000 - blind);
});
