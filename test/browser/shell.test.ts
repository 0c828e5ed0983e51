import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { game } from "../../examples/tic-tac-toe.ts";
import { browserTest, builtDemo, problemsOf, screenshot, visit } from "../support/browser.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [gameRoom(game)], page: builtDemo() });
const press = (page, name) => page.getByRole("button", { name }).click();

browserTest("a guest picks a name, waits, adds a bot, resigns and sees the replay", async () => {
  const page = await visit(url);
  await press(page, "Change your name");
  await page.getByRole("textbox").fill("Ada");
  await press(page, "Save");
  await page.getByRole("button", { name: "Ada" }).waitFor();
  await screenshot(page, "front");
  await press(page, "Invite a friend");
  await page.locator(".plate", { hasText: "Ada" }).waitFor();
  await screenshot(page, "waiting");
  expect(await problemsOf(page)).toEqual([]);

  await press(page, "Add a bot");
  await page.locator(".stage").waitFor();
  await press(page, "Menu");
  await press(page, "Resign");
  await screenshot(page, "menu");
  await press(page, "Yes, resign");
  await page.getByRole("link", { name: "Replay", exact: true }).click();
  await press(page, "Last step");
  await page.getByText("Ada resigns.").waitFor();
});
