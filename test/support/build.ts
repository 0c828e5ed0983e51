import { execFileSync } from "node:child_process";

/** Runs before any test file, as many use the built command or page, as users do. */
export function setup() {
  execFileSync(process.execPath, ["scripts/setup.js"], { stdio: "inherit" });
}
