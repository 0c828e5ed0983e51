import type { CompiledQuery } from "kysely";
import { sqliteOf } from "./sqlite.ts";
import type { Database } from "./tables.ts";

interface Insert {
  compile(): CompiledQuery;
  execute(): Promise<unknown>;
}

/**
 * An insert that runs with every commit, for rows that all have the same columns. PostgreSQL gets
 * them in one statement, to save round trips. SQLite has none to save, so it gets them one by one
 * through a statement that was built once.
 */
export function frequentInsert<Row extends object>(build: (db: Database, rows: Row[]) => Insert) {
  let single: CompiledQuery | undefined;
  return (db: Database, rows: Row[]): Promise<unknown> | undefined => {
    const [first] = rows;
    if (!first) return undefined;
    const prepare = sqliteOf(db);
    if (!prepare) return build(db, rows).execute();
    // Built from a row that holds its own column names, its parameters say which goes where.
    single ??= build(db, [
      Object.fromEntries(Object.keys(first).map((name) => [name, name])) as Row,
    ]).compile();
    const columns = single.parameters as (keyof Row)[];
    const statement = prepare(single.sql);
    for (const row of rows) statement.run(columns.map((column) => row[column]));
    return undefined;
  };
}
