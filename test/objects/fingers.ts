import { RIM } from "../../client-demo/objects/plan.ts";

/** Plays on a page's surface with the mouse, or by touch if the page is a phone's. */
export async function fingerOn(page, size) {
  await page.locator(".surface").waitFor();
  const touches = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const devtools = touches && (await page.context().newCDPSession(page));
  const touch = (type, ...touchPoints) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const point = (at) => (touches ? touch("touchMove", at) : page.mouse.move(at.x, at.y));

  async function pixelOf(where) {
    const { x, y } = where.transform?.position ?? where;
    const box = await page.locator(".surface").boundingBox();
    const shares = [(x + RIM) / (size.x + 2 * RIM), (y + RIM) / (size.y + 2 * RIM)];
    const [across, down] = box.height > box.width ? shares.reverse() : shares;
    return { x: box.x + across * box.width, y: box.y + down * box.height };
  }

  const finger = {
    /** Presses on an object or a place. */
    async press(where) {
      const at = await pixelOf(where);
      await (touches ? touch("touchStart", at) : point(at).then(() => page.mouse.down()));
    },
    moveTo: async (where) => point(await pixelOf(where)),
    lift: () => (touches ? touch("touchEnd") : page.mouse.up()),
    async tap(where) {
      await finger.press(where);
      await finger.lift();
    },
    /** A touch that lifts while it still moves fast. */
    async flick(from, to) {
      const [start, end] = [await pixelOf(from), await pixelOf(to)];
      // Each event is given its time, so that a busy machine does not slow the finger down.
      const now = Date.now() / 1000;
      const strokes = [["touchStart", start], ["touchMove", end], ["touchEnd"]];
      for (const [at, [type, ...touchPoints]] of strokes.entries()) {
        const timestamp = now + at / 50;
        await devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      }
    },
    /** One move gives no speed to throw with, so it stays where it is put. */
    async drag(thing, where) {
      await finger.press(thing);
      await finger.moveTo(where);
      await page.locator(`.thing.held[data-id="${thing.id}"]`).waitFor();
    },
    async put(thing, where) {
      await finger.drag(thing, where);
      await finger.lift();
    },
  };
  return finger;
}
