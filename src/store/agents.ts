import type { Database, Tables } from "./tables.ts";

/** Stores an agent, unless one with its id is there already. */
export async function addAgent(db: Database, agent: Tables["agents"]): Promise<void> {
  const insert = db.insertInto("agents").values(agent);
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
}

/** An agent's row, also if its key is revoked. */
export const findAgent = (db: Database, id: string) =>
  db.selectFrom("agents").selectAll().where("id", "=", id).executeTakeFirst();

/** Refuses an agent's key from now on, for good. Says whether there is such an agent. */
export async function revokeAgent(db: Database, id: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("agents")
    .set({ revoked_at: Date.now() })
    .where("id", "=", id)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Those of some agents whose keys are revoked. */
export async function revokedAmong(db: Database, ids: string[]): Promise<string[]> {
  const revoked: string[] = [];
  // In pages, to stay under both databases' limit on parameters.
  for (let at = 0; at < ids.length; at += 1000) {
    const agents = db
      .selectFrom("agents")
      .select("id")
      .where("id", "in", ids.slice(at, at + 1000));
    revoked.push(
      ...(await agents.where("revoked_at", "is not", null).execute()).map(({ id }) => id),
    );
  }
  return revoked;
}
