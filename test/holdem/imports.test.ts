import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const TABLE = "rooms/holdem/table/";
const ADAPTER = "rooms/holdem/adapter.ts";
const FOLDERS = ["rooms", "schema", "src", "scripts", "client-demo", "loadtest", "examples"];

const sources = FOLDERS.filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => [file, readFileSync(file, "utf8")]);

/** Each import that crosses the Table's border, in or out, as "file -> what it imports". */
function crossings(files) {
  const found = files.flatMap(([file, text]) =>
    [...text.matchAll(/\b(?:from|import|require)\s*\(?\s*["'`]([\w.@/:-]+)["'`]/g)]
      .map(([, name]) => (name.startsWith(".") ? posix.join(posix.dirname(file), name) : name))
      .filter((target) => file.startsWith(TABLE) !== `${target}/`.startsWith(TABLE))
      .map((target) => `${file.startsWith(TABLE) ? TABLE : file} -> ${target}`),
  );
  return [...new Set(found)].sort();
}

const ALLOWED = [`${ADAPTER} -> ${TABLE}index.ts`, `${TABLE} -> facedown/kits/cards`];

test("only the adapter imports the Table, and the Table imports nothing but cards", () => {
  expect(crossings(sources)).toEqual(ALLOWED);
});

test.each([
  ["rooms/holdem/room.ts", 'import { play } from "./table/moves.ts";'],
  ["rooms/holdem/rules.ts", 'const table = await import("../holdem/table");'],
  [ADAPTER, 'import { show } from "./table/showdown.ts";'],
  [`${TABLE}pots.ts`, 'import type { Match } from "facedown";'],
  [`${TABLE}index.ts`, 'export * from "../rules.ts";'],
])("it is noticed if %s has %s", (file, text) => {
  expect(crossings([...sources, [file, text]])).toHaveLength(ALLOWED.length + 1);
});
