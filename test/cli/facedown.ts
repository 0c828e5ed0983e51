import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { folderWith, start } from "../support/command.ts";

/** Starts the built command in a folder. */
export const launch = (cwd, ...args) =>
  start([process.execPath, resolve("dist/main.js"), ...args], { cwd });

/** Runs the built command in a folder, to its end. */
export const facedown = (cwd, ...args) => launch(cwd, ...args).ended;

/** Changes the first match in a file, which must be there. */
export function edit(file, from, to) {
  const text = readFileSync(file, "utf8");
  if (!text.includes(from)) throw new Error(`${file} has no ${from}`);
  writeFileSync(file, text.replace(from, to));
}

export const KUHN = readFileSync("examples/kuhn-poker.ts", "utf8");

/** A user's project with Kuhn poker as its one game, and nothing installed. */
export const project = (files = {}) =>
  folderWith({
    "package.json": { type: "module" },
    "tsconfig.json": {
      compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false },
    },
    "rooms/kuhn.ts": KUHN,
    "rooms/index.ts": `
      import { gameRoom } from "facedown/server";
      import { game } from "./kuhn.ts";
      export const rooms = [gameRoom(game)];`,
    ...files,
  });
