import { type RawBuilder, sql } from "kysely";
import type { Database, Tables } from "../../src/store/tables.ts";

/** When the copies of a match fall due: evenly, over `ms` from the server time `from`. */
export interface Spread {
  from: number;
  ms: number;
}

/** The ids of a match's copies begin with its own, and have ten more digits. */
const FIRST_NUMBER = 1_000_000_000;

/** Copies an unloaded match, with its log, under new ids and for other users. It is all SQL. */
export async function copyMatch(db: Database, id: string, count: number, due?: Spread) {
  const newId = sql`cast(${id} as text) || (${sql.lit(FIRST_NUMBER)} + n)`;
  async function copy(
    table: keyof Tables,
    key: string,
    changed: Record<string, RawBuilder<unknown>>,
  ) {
    const own = sql`${sql.table(table)} where ${sql.ref(key)} = ${id}`;
    const columns = Object.keys(
      (await sql<object>`select * from ${own}`.execute(db)).rows[0] ?? {},
    );
    const values = columns.map((name) => (name === key ? newId : (changed[name] ?? sql.ref(name))));
    await sql`with recursive numbers (n) as
      (select 1 union all select n + 1 from numbers where n < ${sql.lit(count)})
      insert into ${sql.table(table)} (${sql.join(columns.map((name) => sql.ref(name)))})
      select ${sql.join(values)} from numbers cross join ${own}`.execute(db);
  }
  if (count === 0) return;
  const wake = due && sql`${sql.lit(due.from)} + n * ${sql.lit(due.ms)} / ${sql.lit(count)}`;
  await copy("inputs", "match", {});
  await copy("members", "match", { user: sql`${newId} || seat` });
  await copy("matches", "id", {
    created_at: sql`created_at - n`,
    summary: sql`replace(summary, id, ${newId})`,
    ...(wake && { wake, began: sql`began - wake + ${wake}` }),
  });
}

/** How many milliseconds after its deadline each copy of a match stored a time-out, if it has. */
export async function lateness(db: Database, id: string): Promise<number[]> {
  const { rows } = await sql<{ late: number }>`
    select time - (select wake - began from matches where id = ${id}) as late from inputs
    where match > ${id} and match < ${`${id}2`}
    and step = (select max(step) + 1 from inputs where match = ${id})`.execute(db);
  return rows.map(({ late }) => Number(late));
}
