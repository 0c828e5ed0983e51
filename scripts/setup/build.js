import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { npm, root } from "./npm.js";

/** Their files that are not code, such as levels and cards, are copied beside the compiled ones. */
const COMPILED = ["src", "schema", "rooms", "loadtest"];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json"];
const SOURCES = [...COMPILED, "main.ts", "client-demo", ...SETTINGS];
const STAMP = join(root, "dist", ".sources");

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesAt(path) {
  const found = fs.statSync(join(root, path), { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [path] : [];
  const names = fs.readdirSync(join(root, path)).filter((name) => !/^\.|^node_modules$/.test(name));
  return names.sort().flatMap((name) => filesAt(`${path}/${name}`));
}

/** Of contents and not of times, which a clone, a copy or a change of branch does not keep. */
function fingerprint() {
  const hash = createHash("sha256");
  for (const file of SOURCES.flatMap(filesAt)) {
    hash.update(`\0${file}\0`).update(fs.readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

/** Whether dist/ is a finished build of the sources as they are now. */
export const isBuilt = () =>
  fs.existsSync(STAMP) && fs.readFileSync(STAMP, "utf8") === fingerprint();

/** Builds dist/ afresh: the server, its data, the demo page and the operator's. */
export async function build() {
  console.error("Building.");
  const sources = fingerprint();
  fs.rmSync(STAMP, { force: true });
  fs.rmSync(join(root, "dist"), { recursive: true, force: true });
  await npm("run", "--silent", "build:server");
  for (const file of COMPILED.flatMap(filesAt).filter((name) => !/\.tsx?$/.test(name))) {
    fs.cpSync(join(root, file), join(root, "dist", file));
  }
  await npm("run", "--silent", "build:demo", "--", "--logLevel", "error");
  await npm("run", "--silent", "build:operator", "--", "--logLevel", "error");
  fs.chmodSync(join(root, "dist", "main.js"), 0o755);
  fs.writeFileSync(STAMP, sources);
}
