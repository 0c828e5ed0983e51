import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SOURCES = ["client-demo", "schema", "src"];

/** Builds the demo, once for each change of its sources, and gives its folder. */
export function buildDemo() {
  const hash = createHash("sha256").update(readFileSync("package-lock.json"));
  for (const source of SOURCES) {
    for (const entry of readdirSync(source, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile()) hash.update(path).update(readFileSync(path));
    }
  }
  const folder = join(tmpdir(), "facedown-demo", hash.digest("hex").slice(0, 16));
  if (existsSync(folder)) return folder;
  // A build that is cut short must not be taken for a finished one.
  const draft = `${folder}-${process.pid}`;
  const build = ["node_modules/vite/bin/vite.js", "build", "client-demo", "--outDir", draft];
  execFileSync(process.execPath, [...build, "--logLevel", "error"], {
    env: { ...process.env, NODE_ENV: "production" },
  });
  renameSync(draft, folder);
  return folder;
}

/** Runs before any test file. Those run side by side, and Vite allows one build at a time. */
export function setup() {
  buildDemo();
}
