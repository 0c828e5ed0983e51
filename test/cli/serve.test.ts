import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, gamesAt, playBot, start } from "../support/command.ts";
import { edit, facedown, launch, project } from "./facedown.ts";

test("serves a project's games, and says when its port is taken", async () => {
  const url = await launch(project(), "serve").ready();
  expect(await gamesAt(url)).toEqual(["kuhn-poker"]);
  expect(await playBot(url, "kuhn-poker")).toMatchObject({ over: true, ending: "finished" });

  const { port } = new URL(url);
  const second = await facedown(project(), "serve", "--port", port);
  expect(second.err).toContain(`Port ${port} is in use`);
  expect(second.code).toBe(1);
});

test("--page says when the page has not been built", async () => {
  const { code, err } = await facedown(project(), "serve", "--page", "dist");
  expect([code, err]).toEqual([2, expect.stringContaining("no index.html in dist")]);
});

test("--watch serves each change, outlasts a broken file, and stops cleanly", async () => {
  const folder = project();
  const file = join(folder, "rooms/kuhn.ts");
  const server = launch(folder, "serve", "--watch");
  expect(await gamesAt(await server.ready())).toEqual(["kuhn-poker"]);

  edit(file, 'id: "kuhn-poker"', 'id: "Not An Id"');
  await expect.poll(() => server.err).toContain("needs an id of lower-case letters");
  edit(file, "Not An Id", "renamed");
  const url = await server.ready(2);
  expect(await gamesAt(url)).toEqual(["renamed"]);

  server.child.kill("SIGTERM");
  expect((await server.ended).code).toBe(0);
  await expect(fetch(url)).rejects.toThrow();
});

test.each([
  ["SIGTERM to npm", (pid) => process.kill(pid, "SIGTERM")],
  ["Ctrl-C, which signals npm and the server both", (pid) => process.kill(-pid, "SIGINT")],
])("npm start serves the bundled games, and ends cleanly on %s", async (_, signal) => {
  const server = start(["npm", "start"], { env: { DATABASE_URL: `sqlite:${folderWith()}/x.db` } });
  expect(await gamesAt(await server.ready())).toContain("poker-mario-kart");
  signal(server.child.pid);
  expect((await server.ended).code).toBe(0);
});
