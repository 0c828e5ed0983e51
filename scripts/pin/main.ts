// Keeps what this version stores, for every later version to open. See docs/contributing.md.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { FILES, RELEASES } from "./release.ts";

const TEN_YEARS_MS = 3653 * 86_400_000;

/** With the data made long ago, no test has to wait, or fake a clock, to open it long after. */
function setClockBack(): void {
  const realNow = Date.now;
  Date.now = () => realNow() - TEN_YEARS_MS;
  globalThis.Date = new Proxy(Date, {
    construct: (Real, given) => Reflect.construct(Real, given.length > 0 ? given : [Date.now()]),
  });
}

const { force } = parseArgs({ options: { force: { type: "boolean" } } }).values;
const folder = join(RELEASES, JSON.parse(readFileSync("package.json", "utf8")).version);
if (existsSync(folder) && !force) {
  console.error(`${folder} is pinned already. If it was never released: npm run pin -- --force`);
  process.exit(1);
}

setClockBack();
// Only now, so that no module has the real clock.
const { makeRelease } = await import("./make.ts");
const draft = mkdtempSync(join(tmpdir(), "facedown-pin-"));
try {
  await makeRelease(draft);
  for (const file of Object.values(FILES)) cpSync(join(draft, file), join(folder, file));
  console.log(`Wrote ${folder}.`);
} finally {
  rmSync(draft, { recursive: true, force: true });
}
