import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { lacksPackages } from "../../scripts/setup/install.js";
import { folderWith, start } from "../support/command.ts";

/** Stands in for npm: it notes what it was asked, and makes the least that each command makes. */
const NPM = `#!/bin/sh
echo "$1 $3" >> asked
while [ -e hold ]; do sleep 0.05; done
[ -e broken ] && exit 1
case "$1 $3" in
  install*) cp -R registry/. node_modules ;;
  rebuild*) cp -R registry/better-sqlite3 node_modules ;;
  *build:server) mkdir dist && echo 'console.log("served")' > dist/main.js ;;
esac`;

/** A fresh clone of a tiny project that has our set-up scripts. */
function clone() {
  const packages = { "node_modules/better-sqlite3": {}, "node_modules/tool": { dev: true } };
  const folder = folderWith({
    "package.json": { type: "module" },
    "package-lock.json": { packages },
    "registry/better-sqlite3/package.json": {},
    "registry/better-sqlite3/index.js": "module.exports = class {};",
    "registry/tool/package.json": {},
    "rooms/level.txt": "one",
    "bin/npm": NPM,
  });
  const at = (name) => join(folder, name);
  fs.chmodSync(at("bin/npm"), 0o755);
  for (const name of ["scripts/facedown.js", "scripts/setup"])
    fs.cpSync(name, at(name), { recursive: true });
  const env = { PATH: at("bin") + delimiter + process.env.PATH };
  return {
    at,
    start: () => start([process.execPath, "scripts/facedown.js"], { cwd: folder, env }),
    /** What npm has been asked since the last call. */
    asked() {
      const lines = fs.existsSync(at("asked")) ? fs.readFileSync(at("asked"), "utf8") : "";
      fs.rmSync(at("asked"), { force: true });
      return lines.match(/^install|^rebuild|build:server/gm) ?? [];
    },
  };
}

const SERVED = { code: 0, out: "served\n" };
const remove = (path) => fs.rmSync(path, { recursive: true });

test("several starts at once install and build once, though a dead process left its lock", async () => {
  const { at, start, asked } = clone();
  fs.writeFileSync(at(".setup-lock"), String(spawnSync("true").pid));
  const ends = await Promise.all([1, 2, 3, 4].map(() => start().ended));
  expect(ends).toMatchObject([SERVED, SERVED, SERVED, SERVED]);
  expect(asked()).toEqual(["install", "build:server"]);
  expect(fs.readFileSync(at("dist/rooms/level.txt"), "utf8")).toBe("one");
  expect(fs.readdirSync(at(".")).filter((name) => name.startsWith(".setup"))).toEqual([]);
});

test.each([
  ["nothing changed", () => {}, []],
  ["a file was only touched", (at) => fs.utimesSync(at("rooms/level.txt"), 1, 1), []],
  ["the tools were pruned", (at) => remove(at("node_modules/tool")), []],
  ["a level changed", (at) => fs.writeFileSync(at("rooms/level.txt"), "two"), ["build:server"]],
  ["a level was removed", (at) => remove(at("rooms/level.txt")), ["build:server"]],
  ["a package is gone", (at) => remove(at("node_modules/better-sqlite3")), ["install"]],
  ["SQLite does not load", (at) => remove(at("node_modules/better-sqlite3/index.js")), ["rebuild"]],
])("a later start, when %s, does only what is needed", async (_, change, needed) => {
  const { at, start, asked } = clone();
  await start().ended;
  asked();
  change(at);
  expect(await start().ended).toMatchObject(SERVED);
  expect(asked()).toEqual(needed);
});

test("a set-up that fails or is stopped serves nothing, and the next one goes on", async () => {
  const { at, start } = clone();
  fs.writeFileSync(at("hold"), "");
  const stopped = start();
  await expect.poll(() => fs.existsSync(at("asked"))).toBe(true);
  stopped.child.kill("SIGTERM");
  expect(await stopped.ended).toMatchObject({ code: 1, out: "" });

  fs.renameSync(at("hold"), at("broken"));
  const failed = await start().ended;
  expect(failed).toMatchObject({ code: 1, out: "", err: expect.stringContaining('"npm install') });

  remove(at("broken"));
  expect(await start().ended).toMatchObject(SERVED);
});

test("the lockfile names no registry", () => {
  const resolved = fs.readFileSync("package-lock.json", "utf8").match(/"resolved".*/g);
  expect(resolved).toEqual([
    '"resolved": "scripts/without-pm2",',
    '"resolved": "scripts/reference",',
  ]);
});

test("a checkout that is installed is not installed again", () => {
  expect(lacksPackages(true)).toBe(false);
});
