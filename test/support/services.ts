import { afterAll, describe } from "vitest";
import { startPostgres } from "../../loadtest/services/postgres.ts";
import { findProgram } from "../../loadtest/services/service.ts";

const PROGRAMS = {
  postgres: "initdb",
  redis: "redis-server",
  nginx: "nginx",
  gnubg: "gnubg",
  pgbouncer: "pgbouncer",
};

/** Which of some programs are not installed. In CI, that is an error. */
function missing(names) {
  const absent = names.filter((name) => !findProgram(PROGRAMS[name]));
  if (absent.length > 0 && process.env.CI) throw new Error(`CI needs ${absent.join(" and ")}`);
  return absent;
}

/** A `describe` that is skipped, and says why, unless some programs are installed. */
export function needing(...names) {
  const absent = missing(names).join(" and ");
  if (!absent) return describe;
  console.warn(`Skipping tests, because this is not installed: ${absent}`);
  return (title, ...rest) => describe.skip(`${title} (needs ${absent})`, ...rest);
}

async function untilFileEnds(name, start) {
  if (missing([name]).length > 0) return undefined;
  const service = await start();
  afterAll(() => service.stop());
  return service;
}

/**
 * A real PostgreSQL until the test file ends, or nothing if it is not installed. Call it at the top
 * level, and use it inside `needing("postgres")`. `await postgres.database()` is a fresh address.
 */
export const testPostgres = () => untilFileEnds("postgres", startPostgres);
