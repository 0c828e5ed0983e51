import { type ColumnDefinitionBuilder, type Kysely, PostgresAdapter, sql } from "kysely";

/**
 * The type of text that is ordered byte by byte, as SQLite's is. PostgreSQL would order it by the
 * system's locale, whose indexes an upgrade of the C library can silently break.
 */
export const textOf = (db: Kysely<unknown>) =>
  db.getExecutor().adapter instanceof PostgresAdapter ? sql`text collate "C"` : sql`text`;

/** Marks a column that is never null. */
export const required = (column: ColumnDefinitionBuilder) => column.notNull();

/** Marks the primary key. */
export const key = (column: ColumnDefinitionBuilder) => column.notNull().primaryKey();
