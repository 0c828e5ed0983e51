import type { Prepare } from "./sqlite.ts";
import type { Database, Tables } from "./tables.ts";
import type { Write } from "./write.ts";

type Later<T> = T | Promise<T>;

/** The statements of a grouped commit, inside its transaction. */
export interface Rows {
  /** The writes whose leases are in place. Nobody can take those over until the transaction ends. */
  stillLeased(writes: readonly Write[]): Later<Write[]>;
  /** Stores all of some writes but their payments. */
  put(writes: readonly Write[]): Later<void>;
}

const createdRow = ({ create, change }: Write) => ({ ...create, ...change }) as Tables["matches"];

/** PostgreSQL gets each table's rows in one statement, to save round trips. */
export function postgresRows(db: Database): Rows {
  return {
    async stillLeased(writes) {
      const ids = writes.filter(({ create }) => !create).map(({ match }) => match);
      const query = db.selectFrom("matches").select(["id", "lease"]).where("id", "in", ids);
      const rows = ids.length > 0 ? await query.orderBy("id").forUpdate().execute() : [];
      const leases = new Map(rows.map(({ id, lease }) => [id, lease]));
      return writes.filter(({ create, match, lease }) => create || leases.get(match) === lease);
    },

    async put(writes) {
      const matches = writes.filter(({ create }) => create).map(createdRow);
      const entries = writes.flatMap(({ entry }) => entry ?? []);
      const snapshots = writes.flatMap(({ snapshot }) => snapshot ?? []);
      const members = writes.flatMap(({ members }) => members ?? []);
      if (matches.length > 0) await db.insertInto("matches").values(matches).execute();
      if (entries.length > 0) await db.insertInto("inputs").values(entries).execute();
      if (snapshots.length > 0) await db.insertInto("snapshots").values(snapshots).execute();
      if (members.length > 0) {
        await db
          .insertInto("members")
          .values(members)
          .onConflict((conflict) =>
            conflict.columns(["match", "user"]).doUpdateSet(({ ref }) => ({
              seat: ref("excluded.seat"),
              open: ref("excluded.open"),
            })),
          )
          .execute();
      }
      for (const { match, create, change } of writes) {
        if (!change || create) continue;
        await db.updateTable("matches").set(change).where("id", "=", match).execute();
      }
    },
  };
}

const KEEP_JOINED_AT = "on conflict do update set seat = excluded.seat, open = excluded.open";

/** SQLite has no round trips to save, so it gets rows one by one, through prepared statements. */
export function sqliteRows(prepare: Prepare): Rows {
  function insert(table: keyof Tables, row: object, onConflict = ""): void {
    const columns = Object.keys(row);
    const places = columns.map(() => "?");
    const statement = prepare(`insert into ${table} (${columns}) values (${places}) ${onConflict}`);
    statement.run(...Object.values(row));
  }

  function update(id: string, change: object): void {
    const columns = Object.keys(change).map((column) => `${column} = ?`);
    prepare(`update matches set ${columns} where id = ?`).run(...Object.values(change), id);
  }

  return {
    stillLeased(writes) {
      const leased = prepare("select 1 from matches where id = ? and lease = ?").pluck();
      return writes.filter(({ create, match, lease }) => create || leased.get(match, lease));
    },

    put(writes) {
      const insertEntry = prepare(
        "insert into inputs (match, step, input, at, time, connected, checksum) values (?, ?, ?, ?, ?, ?, ?)",
      );
      for (const write of writes) {
        const { match, create, entry, snapshot, members, change } = write;
        if (create) insert("matches", createdRow(write));
        else if (change) update(match, change);
        if (entry) {
          const { step, input, at, time, connected, checksum } = entry;
          insertEntry.run(match, step, input, at, time, connected, checksum);
        }
        if (snapshot) insert("snapshots", snapshot);
        if (members) for (const member of members) insert("members", member, KEEP_JOINED_AT);
      }
    },
  };
}
