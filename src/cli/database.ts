import { existsSync } from "node:fs";
import type { Store } from "../store/store.ts";

/** Opens the database that `DATABASE_URL` names for some work. It must exist already. */
export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  const { readSettings } = await import("../server/settings.ts");
  const { sqlitePath } = await import("../store/database.ts");
  const { Store } = await import("../store/store.ts");
  const { databaseUrl } = readSettings();
  const path = sqlitePath(databaseUrl);
  if (path && !existsSync(path))
    throw new Error(`There is no database at ${path}. Set DATABASE_URL.`);
  const store = await Store.open(databaseUrl);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
