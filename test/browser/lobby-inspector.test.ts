import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { market } from "../lobby/market.ts";
import { browserTest, builtDemo, problemsOf, screenshot, visit } from "../support/browser.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url, inspectorUrl } = await testServer({
  rooms: [gameRoom(market)],
  page: builtDemo(),
  dev: true,
});

browserTest("the inspector shows every view, follows the match, and steps back", async () => {
  const ada = await (await guest(url, "Ada")).create("market", { bots: 1, private: true, pace: 0 });
  await ada.until(({ update }) => update.turn);
  const page = await visit(url);
  const at = (step) => page.locator(`.inspect[data-step="${step}"]`).waitFor();
  const view = (name) => page.getByRole("region", { name });
  const maps = async (name) =>
    (await view(name).locator(".inspect-state").innerText()).match(/map \d/g);
  await page.goto(inspectorUrl);
  await page.getByRole("link", { name: /Market.*private/ }).waitFor();
  await page.goto(`${url}/#/`);
  await page.getByRole("link", { name: "Inspector" }).click();
  await page.getByRole("link", { name: /Market.*private/ }).click();
  await at(2);
  expect([await maps("Seat 0"), await maps("Seat 1"), await maps("spectator")]).toEqual([
    ["map 0"],
    ["map 1"],
    null,
  ]);
  await view("Seat 0").getByText("price 3 to 9").waitFor();

  await ada.act("whistle", { tune: "low" });
  await at(3);
  await view("spectator").getByText("Whistled: tune low").waitFor();
  await screenshot(page, "inspector");
  expect(await problemsOf(page)).toEqual([]);

  await page.getByRole("button", { name: "Previous step" }).click();
  await at(2);
  await ada.move("trade", { goods: [], price: 2, stall: "day" });
  await page.getByText("2 / 4").waitFor();
  await page.getByRole("button", { name: "Ada · Sit" }).click();
  await at(1);
  await page.getByLabel("Follow").check();
  await view("Seat 1").getByText("was 0").waitFor();
  await page.getByRole("button", { name: "The whole state" }).click();
  expect(await page.getByRole("dialog").innerText()).toMatch(/map 0.*map 1/s);
});
