import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { folderWith } from "./support/command.ts";

const pagesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

test("docs/reference/ is what `npm run docs` writes", async () => {
  const folder = folderWith();
  const generate = ["--import", "tsx", "scripts/reference/main.ts", folder];
  await promisify(execFile)(process.execPath, generate);
  const [fresh, kept] = [pagesIn(folder), pagesIn("docs/reference")];
  const stale = Object.keys({ ...fresh, ...kept }).filter((name) => fresh[name] !== kept[name]);
  expect(stale, "run `npm run docs`").toEqual([]);
}, 300_000);
