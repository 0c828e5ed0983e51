import { expect } from "vitest";
import { browserTest, builtDemo, visit } from "../support/browser.ts";
import { needing } from "../support/services.ts";
import { twoProcesses } from "./pair.ts";

needing(
  "postgres",
  "redis",
  "nginx",
)("behind nginx", () => {
  const pair = twoProcesses(() => ({ PAGE: builtDemo() ?? "" }));

  browserTest("a browser plays on by itself through a rolling restart and a kill", async () => {
    const page = await visit(pair.url, { allow: /WebSocket|Failed to load resource/ });
    await page
      .getByRole("article", { name: /adding/i })
      .getByRole("button", { name: "Play a bot" })
      .click();
    const count = page.locator('[data-field="count"] dd');
    async function add(total) {
      await page.getByRole("spinbutton").fill("1");
      await page.getByRole("button", { name: "Add", exact: true }).click();
      await count.getByText(`${total}`, { exact: true }).waitFor();
    }
    await add(3);
    const { id } = await pair.store.db.selectFrom("matches").select("id").executeTakeFirst();

    /** Ends the process that has the match, and waits until the page has moved it to the other. */
    async function end(signal) {
      const hostOf = async () => (await pair.store.match(id)).host;
      const host = await hostOf();
      const place = pair.processes.findIndex((server) => server.host === host);
      const rejoined = page.waitForEvent("websocket", (socket) =>
        socket.url().includes(`/node/${2 - place}/`),
      );
      await pair.processes[place].end(signal);
      await rejoined;
      await pair.start(place);
      expect(await hostOf()).toBe(pair.processes[1 - place].host);
    }
    for (const [turn, signal] of ["SIGTERM", "SIGTERM", "SIGKILL"].entries()) {
      await end(signal);
      await add(6 + turn * 3);
    }
    const inputs = (await pair.store.entries(id, 1, 99)).map(({ input }) => JSON.parse(input));
    expect(inputs.flatMap(({ args }) => args?.amount ?? [])).toEqual([1, 2, 1, 2, 1, 2, 1, 2]);
  });
});
