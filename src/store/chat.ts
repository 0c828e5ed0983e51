import type { Database } from "./tables.ts";
import type { Write } from "./write.ts";

/** Stores the chat of some writes, inside their transaction. */
export async function putChat(db: Database, writes: readonly Write[]): Promise<void> {
  const added = writes.flatMap(({ chat }) => chat?.add ?? []);
  await db.insertInto("facedown_chat").values(added).execute();
  for (const { match, chat } of writes) {
    if (!chat?.drop.length) continue;
    const lines = db.deleteFrom("facedown_chat").where("match", "=", match);
    await lines.where("id", "in", chat.drop).execute();
  }
}

/** A match's chat, oldest first. */
export const chatOf = (db: Database, match: string) =>
  db.selectFrom("facedown_chat").selectAll().where("match", "=", match).orderBy("number").execute();

/** All that a user has said that is still stored. */
export const chatBy = (db: Database, user: string) =>
  db
    .selectFrom("facedown_chat")
    .select(["match", "line", "hearers"])
    .where("user", "=", user)
    .orderBy("match")
    .orderBy("number")
    .execute();
