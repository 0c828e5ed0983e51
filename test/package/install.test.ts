import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort } from "../../loadtest/services/service.ts";
import { browserTest } from "../support/browser.ts";
import { folderWith, gamesAt, playBot, start } from "../support/command.ts";
import { otherSite, playBluff, playTemplate } from "./pages.ts";
import { contentsOf, env, gitUrl, tarball, unpacked } from "./sources.ts";
import { stepsOf } from "./tutorial.ts";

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

/** Plays a bundled game with the copy that is installed in a folder. */
async function serveBundled(home) {
  const bundled = launch(home, "npx", "facedown", "serve");
  const url = await bundled.ready();
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="(.*?)"/.exec(page)[1], url));
  expect(script.headers.get("content-type")).toContain("javascript");
  expect(await playBot(url, "poker-mario-kart")).toMatchObject({ over: true, ending: "finished" });
  bundled.child.kill("SIGTERM");
  await expect.poll(() => bundled.code, { message: "the server outlived npx" }).toBeDefined();
}

/** Tries the project as `facedown new` made it, before the tutorial replaces its game. */
async function tryTemplate(project) {
  writeFileSync(join(project, "app.ts"), APP);
  await sh(project, "npm", "run", "typecheck");
  expect(await sh(project, "npx", "tsx", "app.ts")).toBe("true true\n");
  expect(await sh(project, "npm", "test")).toMatch(/6 passed/);
  rmSync(join(project, "app.ts"));

  const more = { PORT: String(await freePort()), NO_COLOR: "1" };
  const dev = start(["npm", "run", "dev"], { cwd: project, env: { ...env, ...more } });
  await playTemplate(project, dev);
  process.kill(-dev.child.pid, "SIGINT");
  await dev.ended;
  rmSync(join(project, "data"), { recursive: true });
}

const packed = tarball();

browserTest(
  "from a tarball, the tutorial ends in a match between two browsers, one of them in a frame",
  async () => {
    const home = folderWith();
    cpSync(packed, join(home, "facedown.tgz"));
    const steps = stepsOf(join(unpacked(packed), "docs/tutorial.md"));
    expect(steps.pop()).toEqual({ command: "npm start" });
    let cwd = home;
    for (const { command, path, code } of steps) {
      if (path) writeFileSync(join(cwd, path), code);
      else if (command === "npm run dev") await tryTemplate(cwd);
      else if (command.startsWith("cd ")) {
        await serveBundled(home);
        // The project must stand by itself, once the copy that made it is gone.
        rmSync(join(home, "node_modules"), { recursive: true });
        rmSync(join(home, "facedown.tgz"));
        cwd = join(cwd, command.slice("cd ".length));
      } else await sh(cwd, ...command.split(" "));
    }
    const ALLOWED_ORIGINS = await otherSite();
    const url = await start(["npm", "start"], { cwd, env: { ...env, ALLOWED_ORIGINS } }).ready();
    expect(await gamesAt(url)).toEqual(["bluff"]);
    await playBluff(url, ALLOWED_ORIGINS);
  },
  600_000,
);

// `facedown new` copies the installed files, so equal files make the project that was tested above.
test("installed from a git URL, it serves its games and has the tarball's files", async () => {
  const home = folderWith();
  await sh(home, "npm", "install", "--prefix", ".", gitUrl());
  await serveBundled(home);
  expect(contentsOf(join(home, "node_modules/facedown"))).toEqual(contentsOf(unpacked(packed)));
}, 400_000);
