import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** The command as one file, which starts in under half the time. It serves only bundled games. */
export const BUNDLED_COMMAND = ".cache/facedown.mjs";
const STAMP = ".cache/sources";

/** Runs before any test file, as many use the built command or page, as users do. */
export async function setup() {
  execFileSync(process.execPath, ["scripts/setup.js"], { stdio: "inherit" });
  const sources = readFileSync("dist/.sources", "utf8");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources) return;
  const { bundleAs } = await import("../../loadtest/soak/bundle.ts");
  await bundleAs("main.ts", BUNDLED_COMMAND);
  writeFileSync(STAMP, sources);
}
