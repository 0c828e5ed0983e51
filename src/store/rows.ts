import { sql } from "kysely";
import type { Prepare } from "./sqlite.ts";
import type { Database, Tables } from "./tables.ts";
import type { Write } from "./write.ts";

type Later<T> = T | Promise<T>;

/** The statements of a grouped commit, inside its transaction. */
export interface Rows {
  /**
   * The writes whose leases are in place, and that follow on from the last stored step. A database
   * that has gone back in time fails that. Nobody can take the leases until the transaction ends.
   */
  stillValid(writes: readonly Write[]): Later<Write[]>;
  /** How many unfinished matches each user sits in. No other transaction can seat them meanwhile. */
  seatCounts(users: string[]): Later<Map<string, number>>;
  /** Stores all of some writes but their payments. */
  put(writes: readonly Write[]): Later<void>;
}

const LAST_STEP = "(select coalesce(max(step), 0) from inputs where match = matches.id)";
const LEASED_AT = `select ${LAST_STEP} from matches where id = ? and lease = ?`;

const createdRow = ({ create, change }: Write) => ({ ...create, ...change }) as Tables["matches"];

/** PostgreSQL gets each table's rows in one statement, to save round trips. */
export function postgresRows(db: Database): Rows {
  return {
    async stillValid(writes) {
      const ids = writes.filter(({ create }) => !create).map(({ match }) => match);
      const last = sql.raw<number>(LAST_STEP).as("last");
      const query = db.selectFrom("matches").select(["id", "lease", last]).where("id", "in", ids);
      const rows = ids.length > 0 ? await query.orderBy("id").forUpdate().execute() : [];
      const found = new Map(rows.map((row) => [row.id, row]));
      return writes.filter(({ create, match, lease, from }) => {
        const row = found.get(match);
        return create || (row?.lease === lease && row.last === (from ?? row.last));
      });
    },

    async seatCounts(users) {
      // Always locked in the same order, so that two processes cannot deadlock.
      await sql`select pg_advisory_xact_lock(key) from (select distinct hashtextextended(name, 0) as key
        from unnest(${users}::text[]) as name order by key) as keys`.execute(db);
      const seats = db.selectFrom("members").where("user", "in", users).where("open", "=", 1);
      const counted = seats.select(({ fn }) => ["user", fn.countAll<number>().as("count")]);
      return new Map((await counted.groupBy("user").execute()).map((row) => [row.user, row.count]));
    },

    async put(writes) {
      const matches = writes.filter(({ create }) => create).map(createdRow);
      const entries = writes.flatMap(({ entry }) => entry ?? []);
      const snapshots = writes.flatMap(({ snapshot }) => snapshot ?? []);
      const members = writes.flatMap(({ members }) => members ?? []);
      if (matches.length > 0) await db.insertInto("matches").values(matches).execute();
      if (entries.length > 0) await db.insertInto("inputs").values(entries).execute();
      if (snapshots.length > 0) await db.insertInto("snapshots").values(snapshots).execute();
      const unloaded = writes.filter(({ position }) => position !== undefined);
      const positions = unloaded.flatMap(({ position }) => position ?? []);
      if (unloaded.length > 0) {
        const ids = unloaded.map(({ match }) => match);
        await db.deleteFrom("last_positions").where("match", "in", ids).execute();
      }
      if (positions.length > 0) await db.insertInto("last_positions").values(positions).execute();
      if (members.length > 0) {
        await db
          .insertInto("members")
          .values(members)
          .onConflict((conflict) =>
            conflict.columns(["match", "user"]).doUpdateSet(({ ref, fn }) => ({
              seat: ref("excluded.seat"),
              open: ref("excluded.open"),
              name: fn.coalesce("excluded.name", "members.name"),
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

/** Checks a lease and stores an input. If the lease is gone, `match` is null and the row is ignored. */
export const APPEND = `insert or ignore into inputs (step, input, at, time, connected, checksum, match)
  values (?, ?, ?, ?, ?, ?, (select id from matches where id = ? and lease = ? and ${LAST_STEP} = ?))`;

const APPENDED = new Set(["match", "lease", "from", "entry", "payments"]);

/** The values for SQLite's `APPEND`, if a write holds nothing but an input, as most do. */
export function appendValues(write: Write): unknown[] | undefined {
  const { match, lease, from, entry, payments } = write;
  if (!entry || from === undefined || payments?.length) return undefined;
  for (const key in write) {
    if (write[key as keyof Write] !== undefined && !APPENDED.has(key)) return undefined;
  }
  const { step, input, at, time, connected, checksum } = entry;
  return [step, input, at, time, connected, checksum, match, lease, from];
}

const KEEP_JOINED_AT = `on conflict do update
  set seat = excluded.seat, open = excluded.open, name = coalesce(excluded.name, name)`;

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
    stillValid(writes) {
      const lastStep = prepare(LEASED_AT).pluck();
      return writes.filter(({ create, match, lease, from }) => {
        const last = create ? 0 : lastStep.get(match, lease);
        return last !== undefined && last === (from ?? last);
      });
    },

    seatCounts(users) {
      const count = prepare("select count(*) from members where user = ? and open = 1").pluck();
      return new Map(users.map((user) => [user, count.get(user) as number]));
    },

    put(writes) {
      const insertEntry = prepare(
        "insert into inputs (match, step, input, at, time, connected, checksum) values (?, ?, ?, ?, ?, ?, ?)",
      );
      for (const write of writes) {
        const { match, create, entry, snapshot, position, members, change } = write;
        if (create) insert("matches", createdRow(write));
        else if (change) update(match, change);
        if (entry) {
          const { step, input, at, time, connected, checksum } = entry;
          insertEntry.run(match, step, input, at, time, connected, checksum);
        }
        if (snapshot) insert("snapshots", snapshot);
        if (position !== undefined)
          prepare("delete from last_positions where match = ?").run(match);
        if (position) insert("last_positions", position);
        if (members) for (const member of members) insert("members", member, KEEP_JOINED_AT);
      }
    },
  };
}
