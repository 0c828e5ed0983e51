import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserTest, visit } from "../support/browser.ts";
import { folderWith, gamesAt, playBot, start } from "../support/command.ts";
import { contentsOf, env, gitUrl, tarball, unpacked } from "./sources.ts";

const launch = (cwd, ...command) => start(command, { cwd, env });

/** Runs a command that must succeed, and gives what it printed. */
async function sh(cwd, ...command) {
  const { code, out, err } = await launch(cwd, ...command).ended;
  if (code !== 0) throw new Error(`${command.join(" ")} ended with ${code}:\n${out}${err}`);
  return out;
}

/** Uses every entry point, with its types. */
const APP = `
import { playMatch } from "facedown";
import { Client } from "facedown/client";
import * as cards from "facedown/kits/cards";
import { rooms } from "facedown/rooms";
import { HoldemRoom } from "facedown/rooms/holdem";
import { holdem } from "facedown/schema/holdem";
import { serve } from "facedown/server";
import { simulate } from "facedown/simulate";
import { testMatch } from "facedown/testing";

// @ts-expect-error The types are real, and not \`any\`.
() => testMatch(HoldemRoom.game).toMove.move("castle");

const server = await serve({ rooms: [HoldemRoom], databaseUrl: "sqlite::memory:" });
const oneCopy = HoldemRoom.game.spec === holdem && rooms.some((room) => room === HoldemRoom);
console.log(oneCopy, [playMatch, Client, cards, simulate].every(Boolean));
await server.close();`;

/** Installs into an empty folder, plays a bundled game there, and gives the folder. */
async function installAndServe(source) {
  const home = folderWith();
  await sh(home, "npm", "install", "--prefix", ".", source);

  const bundled = launch(home, "npx", "facedown", "serve");
  const url = await bundled.ready();
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="(.*?)"/.exec(page)[1], url));
  expect(script.headers.get("content-type")).toContain("javascript");
  expect(await playBot(url, "poker-mario-kart")).toMatchObject({ over: true, ending: "finished" });
  bundled.child.kill("SIGTERM");
  await expect.poll(() => bundled.code, { message: "the server outlived npx" }).toBeDefined();
  return home;
}

/** From an installed copy to a game of one's own in a browser. */
async function makeOwnGame(home) {
  // The project must stand by itself, once the copy that made it is gone.
  const project = join(folderWith(), "duel");
  await sh(home, "npx", "facedown", "new", project);
  rmSync(home, { recursive: true });
  await sh(project, "npm", "install");
  writeFileSync(join(project, "app.ts"), APP);
  await sh(project, "npm", "run", "typecheck");
  expect(await sh(project, "npx", "tsx", "app.ts")).toBe("true true\n");
  expect(await sh(project, "npm", "test")).toMatch(/6 passed/);

  const own = await launch(project, "npm", "run", "dev").ready();
  expect(await gamesAt(own)).toEqual(["duel"]);
  await playInBrowser(own);
}

async function playInBrowser(url) {
  const page = await visit(url);
  await page.getByRole("button", { name: "Play a bot" }).first().click();
  const result = page.getByRole("region", { name: "Result" });
  const card = page.locator(".generic-offers:enabled button").first();
  let clicks = 0;
  await card.waitFor();
  while (await result.isHidden()) {
    await result.or(card).first().waitFor();
    // The button may go between being found and being pressed.
    await card.click({ timeout: 2000 }).then(
      () => clicks++,
      () => {},
    );
  }
  expect(clicks).toBeGreaterThanOrEqual(3);
}

const packed = tarball();

browserTest(
  "installed from a tarball, it serves its games and makes a project",
  async () => makeOwnGame(await installAndServe(packed)),
  400_000,
);

// `facedown new` copies the installed files, so equal files make the project that was tested above.
test("installed from a git URL, it serves its games and has the tarball's files", async () => {
  const home = await installAndServe(gitUrl());
  expect(contentsOf(join(home, "node_modules/facedown"))).toEqual(contentsOf(unpacked(packed)));
}, 400_000);
