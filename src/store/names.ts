import { type Dialect, sql } from "kysely";
import type { Database } from "./tables.ts";

const PREFIX = "facedown_";
/** How the name of each of our tables, indexes and constraints begins. */
const OURS =
  /\b(?=(settings|hosts|matches|inputs|snapshots|last_positions|members|ledger|wallets|chains|agents)(\b|_))/g;

/**
 * The names of our tables in one database. If another program has taken any of them, all of ours
 * get a prefix. It is added to each statement's text, which never holds a user's data.
 */
export class TableNames {
  private prefixed = false;

  readonly inStatement = (text: string): string =>
    this.prefixed ? text.replace(OURS, PREFIX) : text;

  /** Makes a dialect use these names. */
  applyTo(dialect: Dialect): Dialect {
    const create = dialect.createQueryCompiler.bind(dialect);
    dialect.createQueryCompiler = () => {
      const compiler = create();
      return {
        compileQuery: (node, id) => {
          const query = compiler.compileQuery(node, id);
          return { ...query, sql: this.inStatement(query.sql) };
        },
      };
    };
    return dialect;
  }

  /** Finds out which names a database uses, or should use if it `isNew` to us. */
  async detect(db: Database, postgres: boolean, isNew: () => Promise<boolean>): Promise<void> {
    const listing = postgres
      ? sql<{ name: string }>`select relname as name from pg_class join pg_namespace schema
          on schema.oid = relnamespace where nspname = current_schema()`
      : sql<{ name: string }>`select name from sqlite_master`;
    const names = (await listing.execute(db)).rows.map(({ name }) => name.toLowerCase());
    const taken = names.some((name) => name.search(OURS) === 0);
    // Asked last, since another process may have made our tables just now.
    this.prefixed = names.includes(`${PREFIX}settings`) || (taken && (await isNew()));
  }
}
