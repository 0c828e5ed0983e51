import type { Socket } from "node:net";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  PostgresDialect,
  PostgresDriver,
  type TransactionSettings,
} from "kysely";
import type { Client } from "pg";

const CONNECT_MS = 5000;
/** No statement of a server may take this long, so a socket that is silent for it is dead. */
const SILENT_SOCKET_MS = 6000;

// Each setting lasts for one transaction. A pooler such as PgBouncer allows no other kind.
const BEGIN = `begin; select set_config('synchronous_commit', 'on', true)
  where current_setting('synchronous_commit') = 'off'`;
/** With these time-outs, PostgreSQL soon releases the locks of a server that has frozen. */
const BEGIN_SERVING = `${BEGIN}; set local idle_in_transaction_session_timeout = 2500;
  set local statement_timeout = 5000`;

/** `pg` gives a code to what the database answers, and none to a connection that fails. */
function withCode(error: Error & { code?: string }): never {
  error.code ??= "ECONNFAILED";
  throw error;
}

async function addCodes(connection: DatabaseConnection): Promise<void> {
  const execute = connection.executeQuery.bind(connection);
  connection.executeQuery = <Row>(query: CompiledQuery) => execute<Row>(query).catch(withCode);
}

/** Left to itself, `pg` takes every `sslmode` for `verify-full`. This gives them psql's meanings. */
const likePsql = (url: string) =>
  /[?&]sslmode=(prefer|require|verify-ca)\b/.test(url) && !url.includes("uselibpqcompat=")
    ? `${url}&uselibpqcompat=true`
    : url;

/** Connects to PostgreSQL. Each commit waits for the disk, even where the database is set not to. */
export async function postgresDialect(url: string, serving: boolean): Promise<Dialect> {
  const { default: pg } = await import("pg");
  const types = new pg.TypeOverrides();
  // Our 64-bit columns hold times and chips, which stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const connectionString = likePsql(url);
  const pool = new pg.Pool({ connectionString, types, connectionTimeoutMillis: CONNECT_MS });
  // A broken connection fails its query. Without a listener, its error would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  if (serving) {
    const socketOf = (client: object) => (client as Client).connection.stream as Socket;
    pool.on("connect", (client) =>
      socketOf(client).on("timeout", () => socketOf(client).destroy()),
    );
    pool.on("acquire", (client) => socketOf(client).setTimeout(SILENT_SOCKET_MS));
    pool.on("release", (_error, client) => socketOf(client).setTimeout(0));
  }
  const begin = CompiledQuery.raw(serving ? BEGIN_SERVING : BEGIN);
  class Driver extends PostgresDriver {
    override acquireConnection() {
      return super.acquireConnection().catch(withCode);
    }

    override async beginTransaction(connection: DatabaseConnection, settings: TransactionSettings) {
      if (settings.accessMode === "read only") await super.beginTransaction(connection, settings);
      else await connection.executeQuery(begin);
    }
  }
  const dialect = new PostgresDialect({ pool });
  dialect.createDriver = () => new Driver({ pool, onCreateConnection: addCodes });
  return dialect;
}
