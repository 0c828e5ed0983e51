import { gameRoom } from "facedown/server";
import { expect, onTestFinished } from "vitest";
import { game } from "../../examples/tic-tac-toe.ts";
import { roomOf } from "../room/wire.ts";
import { browserTest, builtDemo, PHONE, screenshot } from "../support/browser.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { button, ownMatch } from "./own-match.ts";

const clock = testClock();
// The browser's clock is the machine's, so it is two minutes ahead of this server's.
clock.jump(-120_000);
const { url } = await testServer({ rooms: [gameRoom(game)], page: builtDemo(), clock });

browserTest(
  "the page keeps the server's time, and says what happened while it was cut off",
  async () => {
    const page = await ownMatch(
      url,
      "tic-tac-toe",
      { turnSeconds: 90 },
      { viewport: PHONE, allow: /ERR_FAILED/ },
    );
    const id = page.url().split("/").at(-1);
    await page.getByText("Waiting for players").waitFor();
    const [{ ref: socket }] = roomOf(id).clients;
    const bo = await (await guest(url, "Bo")).joinById(id);
    expect(await page.getByRole("banner").getByRole("timer").innerText()).toMatch(/^1:[0-3]\d$/);

    await bo.request("chat", { text: "Good luck" });
    await page.getByRole("button", { name: "Chat 1 new" }).waitFor();
    socket._socket.cork();
    onTestFinished(() => socket.terminate());
    await button(page, "Choose place 4").click();
    await page.getByText("Sending…").waitFor();
    await screenshot(page, "pending", { phone: PHONE });
    await page.route("**/matchmake/**", (route) => route.abort());
    socket.terminate();
    await page.getByText("Reconnecting… Your clock may be running.").waitFor();
    await screenshot(page, "reconnecting", { phone: PHONE });

    await bo.until(({ state }) => !state.seats[0].connected);
    await bo.until(({ update }) => update.turn);
    await bo.move("mark", { cell: 0 });
    await clock.advance(90_000);
    await bo.until(({ state }) => state.seats[0].status === "away");
    await page.unroute("**/matchmake/**");
    await page.getByText("A bot played your seat while you were away.").waitFor();
    await page.getByRole("log").getByText("A bot takes over for Ada.").waitFor();
    await screenshot(page, "bot-played", { phone: PHONE });
    await button(page, "OK").click();
    await page.getByRole("button", { name: "Chat 1 new" }).click();
    await button(page, "Table").waitFor();
    expect(await page.locator(".badge").count()).toBe(0);
  },
);
