import { hasTable } from "./migrations/index.ts";
import type { Store } from "./store.ts";
import type { Database, Tables } from "./tables.ts";
import { setRestrictions } from "./users.ts";

/** Stores an agent, unless one with its id is there already. */
export async function addAgent(db: Database, agent: Tables["agents"]): Promise<void> {
  const insert = db.insertInto("agents").values(agent);
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
}

/** An agent's row, also if its key is revoked. */
export const findAgent = (db: Database, id: string) =>
  db.selectFrom("agents").selectAll().where("id", "=", id).executeTakeFirst();

/** Refuses an agent's key from now on, for good. Says whether there is such an agent. */
export async function revokeAgent({ db, format }: Store, id: string): Promise<boolean> {
  const revoked = { revoked_at: Date.now() };
  const agent = db.updateTable("agents").set(revoked).where("id", "=", id);
  if ((await agent.executeTakeFirst()).numUpdatedRows === 0n) return false;
  // This is what closes its connections.
  if (hasTable(format, "facedown_users")) await setRestrictions(db, id, revoked);
  return true;
}
