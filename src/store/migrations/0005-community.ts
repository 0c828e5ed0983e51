import { type Kysely, sql } from "kysely";
import { key, required, textOf } from "./columns.ts";

const PAGE = 300;

function namesIn(summary: string): unknown[] {
  try {
    return JSON.parse(summary).seats.map(({ name }: { name: unknown }) => name);
  } catch {
    return [];
  }
}

async function summariesAfter(db: Kysely<unknown>, after: string) {
  const page = sql<{ id: string; summary: string }>`select id, summary from matches
    where id > ${after} order by id limit ${PAGE}`;
  return (await page.execute(db)).rows;
}

/** Copies each seat's name from its match's summary, so that an operator finds earlier players too. */
async function nameMembers(db: Kysely<unknown>): Promise<void> {
  for (let after = ""; ; ) {
    const rows = await summariesAfter(db, after);
    const named = rows.flatMap(({ id, summary }) =>
      namesIn(summary).map((name, seat) => sql`(${id}, ${sql.lit(seat)}, ${String(name)})`),
    );
    if (named.length > 0) {
      await sql`update members set name = found.column3 from (values ${sql.join(named)}) as found
        where match = found.column1 and seat = found.column2`.execute(db);
    }
    if (rows.length < PAGE) return;
    after = rows.at(-1)?.id ?? after;
  }
}

/**
 * Chat, events, accounts and moderation. These tables always have a prefix, since the database may be
 * shared with an app that has `users` of its own.
 */
export async function up(db: Kysely<unknown>): Promise<void> {
  const [{ schema }, text] = [db, textOf(db)];
  const isSet = (column: string) => sql<boolean>`${sql.ref(column)} is not null`;
  for (const column of ["alias", "seeking", "rematch", "plans"]) {
    await schema.alterTable("matches").addColumn(column, text).execute();
  }
  const onMatches = (name: string) => schema.createIndex(`matches_${name}`).on("matches");
  await onMatches("alias").unique().column("alias").where(isSet("alias")).execute();
  await onMatches("sought").columns(["seeking", "created_at"]).where(isSet("seeking")).execute();
  await onMatches("open").columns(["game", "created_at"]).where(isSet("seeking")).execute();
  await schema.alterTable("members").addColumn("name", text).execute();
  await nameMembers(db);
  await schema
    .createIndex("members_by_name")
    .on("members")
    .expression(sql`lower(name)`)
    .where(isSet("name"))
    .execute();

  await schema
    .createTable("facedown_chat")
    .addColumn("match", text, required)
    .addColumn("id", text, required)
    .addColumn("number", "integer", required)
    .addColumn("user", text, required)
    .addColumn("hearers", text)
    .addColumn("time", "bigint", required)
    .addColumn("line", text, required)
    .addPrimaryKeyConstraint("facedown_chat_key", ["match", "id"])
    .execute();
  await schema.createIndex("facedown_chat_by_user").on("facedown_chat").column("user").execute();

  await schema
    .createTable("facedown_outbox")
    .addColumn("id", text, required)
    .addColumn("listener", text, required)
    .addColumn("match", text, required)
    .addColumn("event", text, required)
    .addColumn("due", "bigint")
    .addColumn("attempts", "integer", required)
    .addColumn("problem", text)
    .addPrimaryKeyConstraint("facedown_outbox_key", ["id", "listener"])
    .execute();
  const onOutbox = (name: string) =>
    schema.createIndex(`facedown_outbox_${name}`).on("facedown_outbox");
  await onOutbox("due").columns(["listener", "due"]).execute();
  await onOutbox("by_match").column("match").execute();

  await schema
    .createTable("facedown_users")
    .addColumn("id", text, key)
    .addColumn("banned", "smallint", required)
    .addColumn("muted", "smallint", required)
    .addColumn("revoked_at", "bigint")
    .addColumn("changed_at", "bigint", required)
    .execute();
  await schema
    .createIndex("facedown_users_changed")
    .on("facedown_users")
    .column("changed_at")
    .execute();

  await schema
    .createTable("facedown_accounts")
    .addColumn("account", text, key)
    .addColumn("user", text, required)
    .execute();
  await schema
    .createIndex("facedown_accounts_by_user")
    .on("facedown_accounts")
    .column("user")
    .execute();

  await schema
    .createTable("facedown_transfers")
    .addColumn("code", text, key)
    .addColumn("user", text, (column) => column.notNull().unique())
    .addColumn("name", text, required)
    .addColumn("expires_at", "bigint", required)
    .execute();

  await schema
    .createTable("facedown_requests")
    .addColumn("id", text, key)
    .addColumn("match", text, required)
    .execute();
  await schema
    .createIndex("facedown_requests_by_match")
    .on("facedown_requests")
    .column("match")
    .execute();

  await schema
    .createTable("facedown_admin_log")
    .addColumn("id", text, key)
    .addColumn("at", "bigint", required)
    .addColumn("action", text, required)
    .addColumn("target", text, required)
    .addColumn("details", text, required)
    .execute();
}
