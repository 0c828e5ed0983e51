import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { npm, root } from "./npm.js";

/** @param {string} path */
const read = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

/**
 * Whether a package of the lockfile is absent, or there in another version.
 * @param {boolean} tools Whether those that only build and test count.
 */
export function lacksPackages(tools) {
  return Object.entries(read("package-lock.json").packages).some(([path, locked]) => {
    if (path === "" || locked.optional || locked.link) return false;
    if (!tools && (locked.dev || locked.devOptional)) return false;
    const manifest = `${path}/package.json`;
    return !existsSync(join(root, manifest)) || read(manifest).version !== locked.version;
  });
}

/** An install that was cut short, or made by another version of Node, leaves SQLite unusable. */
export function lacksSqlite() {
  const script = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ["-e", script], { cwd: root }).status !== 0;
}

/** Installs what is missing. */
export async function install() {
  const packages = lacksPackages(true);
  if (!packages && !lacksSqlite()) return;
  if (lstatSync(join(root, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new Error("node_modules is out of date, and is a link: install where it points.");
  }
  if (packages) {
    console.error("Installing packages. This takes a few minutes if SQLite has to be compiled.");
    await npm("install", "--no-save", "--include=dev", "--no-audit", "--no-fund");
  }
  if (lacksSqlite()) {
    console.error(`Building SQLite for Node ${process.version}.`);
    await npm("rebuild", "better-sqlite3", "--ignore-scripts=false");
  }
}
