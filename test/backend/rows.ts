import { sql } from "kysely";
import { theHost } from "../../src/room/host.ts";

/** All that the server in this process has stored, as one text. */
export async function everyRow() {
  const { db } = theHost().store;
  const tables = await db.introspection.getTables();
  const rows = await Promise.all(
    tables.map(({ name }) => sql`select * from ${sql.table(name)}`.execute(db)),
  );
  return JSON.stringify(rows);
}
