import type { Store } from "../store/store.ts";

/** Opens the database that `DATABASE_URL` names for some work. It must be ours, and is not migrated. */
export async function withStore<T>(
  existing: "read" | "write",
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const { readSettings } = await import("../server/settings.ts");
  const { NotOursError } = await import("../store/database.ts");
  const { Store } = await import("../store/store.ts");
  const store = await Store.open(readSettings().databaseUrl, undefined, { existing }).catch(
    (error) => {
      throw error instanceof NotOursError
        ? new Error(`${error.message} Check DATABASE_URL.`)
        : error;
    },
  );
  return work(store).finally(() => store.close());
}
