import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { sql } from "kysely";
import { copyDatabase } from "./copy.ts";
import { Store } from "./store.ts";

async function using<T>(url: string, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await Store.open(url);
  return work(store).finally(() => store.close());
}

/** Writes a store, as of one moment, to a new SQLite file. Servers can keep running. */
export async function backUp(store: Store, file: string) {
  if (existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  const partial = `${file}.${process.pid}.partial`;
  await mkdir(dirname(file), { recursive: true });
  // It holds every seed, and the secret that signs tokens.
  await writeFile(partial, "", { mode: 0o600 });
  try {
    const counts = await using(`sqlite:${partial}`, async (copy) => {
      // In WAL mode, the file could not be read from a folder that cannot be written to.
      await sql`pragma journal_mode = delete`.execute(copy.db);
      return store.frozen(({ db }) => copyDatabase(db, copy.db));
    });
    await rename(partial, file);
    return counts;
  } finally {
    await rm(partial, { force: true });
  }
}

/** Copies a backup, or any of our SQLite databases, into an empty database. The file is only read. */
export async function restore(file: string, url: string) {
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  const { default: Sqlite } = await import("better-sqlite3");
  const folder = await mkdtemp(join(tmpdir(), "facedown-"));
  // An older file has to be migrated before it can be read, so that is done to a copy.
  const scratch = join(folder, "restore.db");
  const source = new Sqlite(file, { readonly: true });
  try {
    try {
      source.prepare("select 1 from matches, inputs limit 1").get();
    } catch (error) {
      throw new Error(`${file} is not a Facedown database: ${(error as Error).message}.`);
    }
    await source.backup(scratch);
    return await using(`sqlite:${scratch}`, (from) =>
      using(url, (to) => copyDatabase(from.db, to.db)),
    );
  } finally {
    source.close();
    await rm(folder, { recursive: true, force: true });
  }
}
