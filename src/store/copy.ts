import { sql } from "kysely";
import { hasTable } from "./migrations/index.ts";
import type { Store } from "./store.ts";
import type { Database, Tables } from "./tables.ts";

/** Every table, with its primary key. The compiler complains if a new table is left out. */
const KEYS: { [Table in keyof Tables]: (keyof Tables[Table] & string)[] } = {
  settings: ["name"],
  hosts: ["id"],
  matches: ["id"],
  inputs: ["match", "step"],
  snapshots: ["match", "step"],
  last_positions: ["match"],
  members: ["match", "user"],
  ledger: ["owner", "number"],
  wallets: ["owner"],
  chains: ["match", "seat", "owner"],
  agents: ["id"],
  facedown_chat: ["match", "id"],
  facedown_outbox: ["id", "listener"],
  facedown_users: ["id"],
  facedown_accounts: ["account"],
  facedown_transfers: ["code"],
  facedown_requests: ["id"],
  facedown_admin_log: ["id"],
  facedown_ratings: ["user", "game"],
  facedown_rating_counts: ["game", "hundredths"],
  facedown_rating_changes: ["user", "game", "number"],
  facedown_tickets: ["user", "game"],
  facedown_tournaments: ["id"],
  facedown_entrants: ["tournament", "user"],
  facedown_pairings: ["tournament", "round", "board", "leg"],
};

/** A server fills these merely by starting, so rows in them do not count as users' data. */
const BOOKKEEPING = ["settings", "hosts"] as const;
const PAGE = 500;

type Row = Record<string, unknown>;

async function copyTable(from: Database, to: Database, table: keyof Tables): Promise<number> {
  const keys: string[] = KEYS[table];
  const order = sql.join(keys.map((key) => sql.ref(key)));
  let copied = 0;
  for (let after = sql``; ; ) {
    const { rows } =
      await sql<Row>`select * from ${sql.table(table)} ${after} order by ${order} limit ${PAGE}`.execute(
        from,
      );
    if (rows.length > 0)
      await to
        .insertInto(table)
        .values(rows as never)
        .execute();
    copied += rows.length;
    const last = rows[PAGE - 1];
    if (!last) return copied;
    after = sql`where (${order}) > (${sql.join(keys.map((key) => last[key]))})`;
  }
}

/** Copies every row into a database that holds no user's data, all or nothing, and counts them. */
export function copyDatabase(
  { db: from, format }: Store,
  to: Database,
): Promise<Record<keyof Tables, number>> {
  const all = Object.keys(KEYS) as (keyof Tables)[];
  const tables = all.filter((table) => hasTable(format, table));
  return to.transaction().execute(async (target) => {
    for (const table of BOOKKEEPING) await target.deleteFrom(table).execute();
    for (const table of tables) {
      const { rows } = await sql`select 1 from ${sql.table(table)} limit 1`.execute(target);
      if (rows.length > 0)
        throw new Error(`The target database is not empty: it has ${table}. Nothing was changed.`);
    }
    const counts = {} as Record<keyof Tables, number>;
    for (const table of tables) counts[table] = await copyTable(from, target, table);
    return counts;
  });
}
