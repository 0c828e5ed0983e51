import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { sql } from "kysely";
import { copyDatabase } from "./copy.ts";
import type { OpenOptions } from "./database.ts";
import { excludeServers } from "./exclusion.ts";
import { Store } from "./store.ts";

async function using<T>(url: string, options: OpenOptions, work: (store: Store) => Promise<T>) {
  const store = await Store.open(url, undefined, options);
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
    // It keeps the store's format, so that the version that wrote the store can restore it.
    const { format } = store;
    await using(`sqlite:${partial}`, { format }, async () => {});
    const counts = await using(`sqlite:${partial}`, { existing: "write" }, async (copy) => {
      // In WAL mode, the file could not be read from a folder that cannot be written to.
      await sql`pragma journal_mode = delete`.execute(copy.db);
      return store.frozen((frozen) => copyDatabase(frozen, copy.db));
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
  const folder = await mkdtemp(join(tmpdir(), "facedown-"));
  // An older file has to be migrated before it is copied, so that is done to a scratch copy.
  const scratch = join(folder, "restore.db");
  let unlock: (() => void) | undefined;
  try {
    await using(`sqlite:${file}`, { existing: "read" }, ({ db }) =>
      sql`vacuum into ${scratch}`.execute(db),
    );
    unlock = await excludeServers(url, false, "Stop it before you restore. Nothing was changed.");
    return await using(`sqlite:${scratch}`, {}, (from) =>
      using(url, {}, (to) => copyDatabase(from, to.db)),
    );
  } finally {
    unlock?.();
    await rm(folder, { recursive: true, force: true });
  }
}
