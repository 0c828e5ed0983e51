import { expect } from "vitest";
import { KitchenRoom } from "../../rooms/kitchen/room.ts";
import { SandboxRoom } from "../../rooms/sandbox/room.ts";
import { world } from "../../schema/sandbox.ts";
import { fingerOn } from "../objects/fingers.ts";
import { find } from "../objects/places.ts";
import {
  browserTest,
  builtDemo,
  PHONE,
  problemsOf,
  screenshot,
  visit,
} from "../support/browser.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const clock = testClock();
const { url } = await testServer({ rooms: [KitchenRoom, SandboxRoom], page: builtDemo(), clock });

async function open(game, options, device) {
  const host = await (await guest(url, "Host")).create(game, options);
  const page = await visit(url, { route: `#/play/${game}/${host.room.roomId}`, ...device });
  const button = (name) => page.getByRole("button", { name });
  return { host, page, button };
}

browserTest("a salad is made and served from the keyboard alone", async () => {
  const { host, page, button } = await open("kitchen");
  async function carry(name) {
    await button(name).first().focus();
    for (const key of ["Enter", "n", "Enter"]) await page.keyboard.press(key);
  }
  await page.getByText("That starts the clock").waitFor();
  await screenshot(page, "kitchen-ready");
  await carry("raw tomato, for the chopping board");
  await button(/^raw tomato$/).waitFor();
  await carry("raw lettuce, for the chopping board");
  await button(/^raw lettuce$/).waitFor();
  await host.until(({ state }) => Object.values(state.objects).every(({ holder }) => holder < 0));
  await clock.advance(5000);
  await carry("chopped tomato, for the plate");
  await button("plate with tomato").press("Enter");
  await page.getByText("Not ready to serve: Salad also needs lettuce.").waitFor();
  await page.keyboard.press("Enter");
  await host.until(({ state }) => Object.values(state.objects).every(({ holder }) => holder < 0));
  await carry("chopped lettuce, for the plate");
  await carry("plate with tomato, lettuce, for the serving hatch");
  await page.getByRole("log").getByText("Salad served").waitFor();
  expect(host.state.score).toBeGreaterThanOrEqual(20);

  await carry("bun, for the plate");
  await carry("raw patty, for the stove");
  await button("raw tomato, for the chopping board").click();
  await screenshot(page, "kitchen-busy");
  await button("Rules").click();
  await screenshot(page, "kitchen-rules");
});

browserTest("a shift ends with its tally, and can be replayed", async () => {
  const { host, page, button } = await open("kitchen", { rules: { seconds: 1 } });
  await button("bun, for the plate").click();
  await host.until(({ state }) => state.closes > 0);
  await clock.advance(1000);
  await page.getByText("Closing time: 0 served").waitFor();
  await page.getByRole("heading", { name: "No stars this time" }).waitFor();
  expect(await problemsOf(page)).toEqual([]);
  await screenshot(page, "kitchen-over");
  await page.getByRole("link", { name: "Replay" }).click();
  await button("Last step").click();
  await page.getByRole("img", { name: "serving hatch" }).waitFor();
  await screenshot(page, "kitchen-replay");
  await page.getByRole("link", { name: "Facedown" }).first().click();
  await page.getByText("Bring your own game").waitFor();
  await page.getByText("Bring your own game").scrollIntoViewIfNeeded();
  await screenshot(page, "objects-on-the-front-page");
  await button("Invite a friend").last().click();
  expect(await page.getByLabel("Send this link").inputValue()).toContain("#/play/sandbox/");
  await screenshot(page, "sandbox-invite");
  await button("Close").click();
  await button("pile of 52 cards").waitFor();
});

browserTest("the sandbox deals a private hand, and asks before it gathers", async () => {
  const { host, page, button } = await open("sandbox");
  const hand = page.getByRole("region", { name: "Your hand" }).getByRole("button");
  for (let dealt = 0; dealt < 7; dealt++) await button("Deal").click();
  await hand.nth(6).click();
  await screenshot(page, "sandbox-hand");
  expect(host.state.seats[1]).toMatchObject({ hand: [], cardCount: 7 });
  await button("Gather").click();
  expect(await hand.count()).toBe(7);
  await screenshot(page, "sandbox-gather");
  await button("Gather all").click();
  await button("pile of 52 cards").waitFor();
  expect(await hand.count()).toBe(0);

  // The card that the host lifts off the chosen deck keeps the deck's id.
  await button("pile of 52 cards").click();
  const deck = Object.values(host.state.objects).find(({ kind }) => kind === "pile");
  await host.request("grab", { id: deck.id, how: "top" });
  const transform = { ...deck.transform, position: { ...deck.transform.position, x: 5 } };
  await clock.advance(1000);
  expect(await host.request("release", { id: deck.id, transform })).toHaveProperty("step");
  await page.locator(`.stage[data-step="${host.state.step}"]`).waitFor();
  await button("Draw").click();
  await button("pile of 50 cards").waitFor();

  // Once the chosen card is stacked on the deck, nothing is chosen.
  await button(/^face-down card$/)
    .first()
    .press("Enter");
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await button("pile of 51 cards").waitFor();
  expect(await button("Flip").isDisabled()).toBe(true);
});

browserTest("a tap counts straight after a quick drag", async () => {
  const { host, page, button } = await open("sandbox", {}, { viewport: PHONE, hasTouch: true });
  const finger = await fingerOn(page, world.size);
  await finger.flick(find(host.state, "pile"), { x: 1, y: 1 });
  await button("Gather").tap();
  await expect.poll(() => button("Gather all").count(), { timeout: 10_000 }).toBe(1);
});
