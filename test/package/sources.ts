import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "facedown-sources-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** What `npm pack` makes of the checkout. */
export function tarball() {
  const [{ filename }] = JSON.parse(
    run(".", "npm", "pack", "--json", "--pack-destination", scratch),
  );
  return join(scratch, filename);
}

/** The folder that a tarball holds. */
export function unpacked(file) {
  run(scratch, "tar", "xzf", file);
  return join(scratch, "package");
}

/** A hash of each of a package's own files, by path. */
export function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter(
    (name) => !name.startsWith("node_modules") && statSync(join(folder, name)).isFile(),
  );
  const hash = (name) =>
    createHash("sha256")
      .update(readFileSync(join(folder, name)))
      .digest("hex");
  return Object.fromEntries(files.map((name) => [name, hash(name)]));
}

/** The URL of a repository that holds the checkout as it is now, committed or not. */
export function gitUrl() {
  const folder = join(scratch, "repository");
  const files = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(folder, file));
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  run(folder, "git", "init");
  run(folder, "git", "add", ".");
  run(folder, "git", ...author, "commit", "--no-gpg-sign", "--message", "The checkout");
  return `git+${pathToFileURL(folder)}`;
}

/** The checkout's SQLite, as the prebuilt binary that an install looks for before it compiles. */
function prebuiltSqlite() {
  const home = "node_modules/better-sqlite3";
  const { version } = JSON.parse(readFileSync(`${home}/package.json`, "utf8"));
  const { platform, arch, versions } = process;
  const name = `better-sqlite3-v${version}-node-v${versions.modules}-${platform}-${arch}.tar.gz`;
  const folder = join(scratch, "prebuilds");
  mkdirSync(folder);
  run(home, "tar", "czf", join(folder, name), "build/Release/better_sqlite3.node");
  return folder;
}

/** What makes a user's shell of ours: no tool of the checkout's, and npm's cache used first. */
export const env = {
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  NODE_ENV: undefined,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_better_sqlite3_local_prebuilds: prebuiltSqlite(),
};
