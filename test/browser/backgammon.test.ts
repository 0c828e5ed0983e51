import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { BackgammonRoom } from "../../rooms/backgammon/room.ts";
import {
  browserTest,
  builtDemo,
  PHONE,
  problemsOf,
  screenshot,
  visit,
} from "../support/browser.ts";
import { testServer } from "../support/server.ts";
import { button, isAsked, ownMatch } from "./own-match.ts";

const { url } = await testServer({ rooms: [BackgammonRoom], page: builtDemo() });

const CONTROLS = ".backgammon-place, .backgammon-prompt button";
const PRESSES = [".backgammon-prompt .primary", ".target", ".backgammon-place"];

const boardOf = (page) =>
  page
    .locator(".backgammon-place")
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel.split(",")[0]));

/** Rolls, takes or confirms, or else moves the rearmost checker as far as it goes. */
async function press(page) {
  const best = await page.evaluate(
    (all) => all.find((one) => document.querySelector(`${one}:enabled`)),
    PRESSES,
  );
  await page
    .locator(`${best}:enabled`)
    .nth(best === ".target" ? -1 : 0)
    .click();
}

/** Plays out a roll that is on the board. */
async function playRoll(page) {
  const confirm = button(page, "Confirm");
  while ((await isAsked(page, CONTROLS)) && (await confirm.isDisabled())) await press(page);
  await confirm.click();
}

browserTest("two people undo, double, resign and reach the Crawford game", async () => {
  const host = await ownMatch(url, "backgammon", { rules: { points: 4, stake: 10 } });
  const guest = await visit(url, { route: new URL(host.url()).hash, viewport: PHONE });
  await button(guest, "Sit down for 10").waitFor();
  expect(await host.getByText("Play starts with 1 more player.").count()).toBe(1);
  await screenshot(guest, "backgammon-stake");
  await button(guest, "Sit down for 10").click();
  /** Whoever has won the opening roll of a game, and the other. */
  async function openers(game) {
    for (const page of [host, guest])
      await page.getByText(`Game ${game}`, { exact: true }).waitFor();
    return (await button(host, "Confirm").isVisible()) ? [host, guest] : [guest, host];
  }
  async function resign(page, level) {
    await button(page, "Resign").click();
    await button(page, `Offer a ${level}`).click();
  }

  const [first, second] = await openers(1);
  const start = await boardOf(first);
  expect(await boardOf(host)).toContain("Point 24: 2 white");
  expect(await boardOf(guest)).toContain("Point 24: 2 red");
  await first.getByRole("button", { name: "Point 8:" }).press("Enter");
  await first.locator(".target").first().waitFor();
  await screenshot(first, "backgammon-picked");
  expect(await problemsOf(first)).toEqual([]);
  await first.locator(".target").first().press("Enter");
  await isAsked(first, CONTROLS);
  expect(await boardOf(first)).not.toEqual(start);
  await button(first, "Undo").click();
  await isAsked(first, CONTROLS);
  expect(await boardOf(first)).toEqual(start);
  await first.locator('[data-place="8"] .top').hover();
  await first.mouse.down();
  await first.locator(".backgammon-hinge").hover({ force: true });
  await first.locator(".target").first().hover({ force: true });
  await screenshot(first, "backgammon-dragged", { mid: first.viewportSize() });
  await first.mouse.up();
  await expect.poll(() => boardOf(first)).toContainEqual(expect.stringMatching(/^Point 8: 2 /));
  await playRoll(first);
  await button(second, "Double to 2").click();
  expect(await second.getByRole("button", { name: "just played" }).count()).toBeGreaterThan(0);
  await screenshot(first, "backgammon-doubled");
  await button(first, "Take").click();
  await second.getByRole("img", { name: "cube at 2" }).waitFor();

  await resign(first, "single game, for 2 points");
  await button(second, "Accept").waitFor();
  await screenshot(second, "backgammon-resigning");
  await button(second, "Accept").click();

  // The leader gains a third point, whoever opens the second game.
  const [opener] = await openers(2);
  await playRoll(opener);
  if (opener === second) {
    await button(first, "Roll").click();
    await playRoll(first);
  }
  await button(second, "Double to 2").click();
  await button(first, "Drop").click();
  await guest.getByText("Crawford: no cube").waitFor();
  expect(await guest.getByRole("img", { name: "cube at" }).count()).toBe(0);
  expect(await problemsOf(guest)).toEqual([]);

  await resign(first, "single game, for 1 point");
  await button(second, "Decline").click();
  await resign(first, "gammon, for 2 points");
  await button(second, "Accept").click();
  await second.getByText("You win!").waitFor();
  await second.getByText("You won 10 chips.").waitFor();
  await first.getByText("You lost 10 chips.").waitFor();
  expect(await problemsOf(first)).toEqual([]);
  await button(first, "Rematch").click();
  await button(first, "Sit down for 10").waitFor();
  await screenshot(first, "backgammon-rematch");
  await button(second, "Scores").click();
  expect(await second.getByRole("dialog").locator("li").allInnerTexts()).toEqual([
    expect.stringMatching(/won 2 points: resigned, cube at 2$/),
    expect.stringMatching(/won 1 point: double dropped$/),
    expect.stringMatching(/won 2 points: gammon, resigned, Crawford game$/),
  ]);
  await screenshot(second, "backgammon-games");
  const saving = second.waitForEvent("download");
  await button(second, "Download .mat").click();
  expect((await saving).suggestedFilename()).toMatch(/^backgammon-.+\.mat$/);
  expect(readFileSync(await (await saving).path(), "utf8")).toContain("4 point match");
});
