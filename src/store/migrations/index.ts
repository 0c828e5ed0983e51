import { type Migration, Migrator } from "kysely";
import type { Database } from "../tables.ts";
import * as matches from "./0001-matches.ts";
import * as bank from "./0002-bank.ts";
import * as agents from "./0003-agents.ts";

/** A migration for each stored format, in order. One that has been released is never edited. */
const MIGRATIONS: Record<string, Migration> = {
  "0001-matches": matches,
  "0002-bank": bank,
  "0003-agents": agents,
};

/** Brings a database up to this version. One from a newer version is refused, untouched. */
export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateToLatest();
  if (!error) return;
  const unknown = /previously executed migration (\S+) is missing/.exec(String(error));
  if (!unknown) throw error;
  throw new Error(
    `The database is from a newer version of Facedown: it has the migration ${unknown[1]}`,
  );
}
