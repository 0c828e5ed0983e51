import { execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** An ignored folder for the peers' packages and for databases. `/tmp` may not be on a disk. */
export const SCRATCH = resolve(".bench");

const FOLDER = join(SCRATCH, "peers");

/** Installs the packages of the servers that we compare with, unless that has been done. */
export function installPeers(): void {
  const source = fileURLToPath(new URL("peers", import.meta.url));
  const lock = readFileSync(join(source, "package-lock.json"), "utf8");
  const stamp = join(FOLDER, "installed");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  cpSync(source, FOLDER, { recursive: true });
  execSync("npm ci --prefix . --ignore-scripts --no-audit --no-fund --loglevel=error", {
    cwd: FOLDER,
    stdio: ["ignore", 2, 2],
  });
  writeFileSync(stamp, lock);
}

/** Loads one of those packages. The caller states the part of its type that it uses. */
export const peer = <Exports>(name: string): Exports =>
  createRequire(join(FOLDER, "package.json"))(name);
