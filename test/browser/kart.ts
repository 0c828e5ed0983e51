/** Playing Poker Mario Kart through its page. */

export const card = (page) => page.getByRole("article", { name: "Poker Mario Kart" });
export const press = (within, name) => within.getByRole("button", { name }).click();
export const stageOf = (page, name) => page.locator(".stage").getAttribute(`data-${name}`);

/** The names of the cards on one side of the table, `near` or `far`. */
export const handOf = (page, side) =>
  page
    .locator(`.kart-side.${side} .card`)
    .evaluateAll((cards) => cards.map((one) => one.getAttribute("aria-label")));

/** Waits until the page asks for a move or shows the result, and says whether it asks. */
export async function isAsked(page) {
  await page.locator(".kart-answer, .result").first().waitFor();
  return !(await page.locator(".result").isVisible());
}

/** Does something that answers the open turn, and waits until the page has moved on from it. */
export async function answering(page, answer) {
  const button = await page.locator(".kart-answer").elementHandle();
  await answer();
  await page.waitForFunction((answered) => !answered.isConnected, button);
}

/** Plays the first item, or swaps the first card, with the mouse. */
export const moveByMouse = (page) =>
  answering(page, async () => {
    await page.locator(".kart [aria-pressed]").first().click();
    await page.locator(".kart-answer").click();
  });

/** Presses Tab until the focus is on something. */
export async function tabTo(page, target) {
  await target.first().waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluateAll((all) => all.includes(document.activeElement))) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

/** The same as `moveByMouse`, with the keyboard alone. */
export const moveByKeys = (page) =>
  answering(page, async () => {
    await tabTo(page, page.locator(".kart [aria-pressed]"));
    await page.keyboard.press("Space");
    await page.locator(".kart [aria-pressed=true]").waitFor();
    await tabTo(page, page.locator(".kart-answer"));
    await page.keyboard.press("Enter");
  });

/** The same from inside the page, which costs far less. */
const moveInPage = (page) =>
  answering(page, () =>
    page.evaluate(async () => {
      document.querySelector(".kart [aria-pressed]")?.click();
      // The page draws the pick before anything else that is queued.
      await Promise.resolve();
      document.querySelector(".kart-answer").click();
    }),
  );

/** Moves until the match is over. */
export async function playOut(page, move = moveInPage) {
  while (await isAsked(page)) await move(page);
}
