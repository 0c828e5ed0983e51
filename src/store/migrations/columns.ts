import type { ColumnDefinitionBuilder } from "kysely";

/** Marks a column that is never null. */
export const required = (column: ColumnDefinitionBuilder) => column.notNull();

/** Marks the primary key. */
export const key = (column: ColumnDefinitionBuilder) => column.notNull().primaryKey();
