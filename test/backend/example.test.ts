import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { studioBackend } from "../../examples/backend.ts";
import { folderWith } from "../support/command.ts";
import { guest } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";
import { ADMIN_TOKEN, ask, startStudio, WEBHOOK_SECRET } from "./studio.ts";

test("a backend pairs two users, gets the result across a kill and its own failure, and bans one", async () => {
  const studio = await startStudio();
  onTestFinished(studio.close);
  let server = null;
  const settings = {
    server: () => server.url,
    adminToken: ADMIN_TOKEN,
    webhookSecret: WEBHOOK_SECRET,
  };
  const backend = studioBackend(settings);
  const ids = new Set();
  studio.app.use("/webhook", (request, response, next) => {
    ids.add(request.get("webhook-id"));
    if (studio.down) response.sendStatus(500);
    else next();
  });
  studio.app.use(backend.routes);
  const env = {
    ...{ ...studio.env, ADMIN_TOKEN, WEBHOOK_SECRET, LOG_LEVEL: "silent" },
    WEBHOOK_URL: `${studio.url}/webhook`,
    DATABASE_URL: `sqlite:${join(folderWith(), "test.db")}`,
  };
  server = await spawnServer(env);

  const id = await backend.pair("round 1", "poker-mario-kart", ["ann", "bo"]);
  expect(await backend.pair("round 1", "poker-mario-kart", ["ann", "bo"])).toBe(id);
  const tokens = [await studio.token("ann"), await studio.token("bo")];
  const bo = await (await guest(server.url, "", tokens[1])).joinById(id);
  const ann = await (await guest(server.url, "", tokens[0])).joinById(id);
  expect([ann.update.seat, bo.update.seat]).toEqual([0, 1]);
  studio.down = true;
  await bo.act("resign");
  const failed = async () =>
    (await ask(server.url, ADMIN_TOKEN, "GET /admin/events")).body.filter(({ problem }) => problem);
  await expect
    .poll(async () => (await failed()).map(({ event }) => event.type))
    .toContain("match.ended");
  await server.stop("SIGKILL");

  studio.down = false;
  server = await spawnServer(env);
  await expect.poll(() => backend.winners.get(id)).toEqual(["user:ann"]);
  expect([...ids].filter((each) => each.endsWith("ended"))).toHaveLength(1);
  expect((await fetch(`${studio.url}/webhook`, { method: "POST", body: "{}" })).status).toBe(401);

  const playing = await (await guest(server.url, "", tokens[1])).create("poker-mario-kart");
  await backend.ban("bo");
  await playing.until(({ closed }) => closed);
  expect(await ask(server.url, tokens[1], "GET /me")).toMatchObject({
    status: 403,
    body: { code: "banned" },
  });
});
