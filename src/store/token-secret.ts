import { createHash, randomBytes } from "node:crypto";
import type { Store } from "./store.ts";
import type { Database } from "./tables.ts";

const [SECRET, HASH] = ["token-secret", "token-secret-hash"];
/** Stands for the hash of a `TOKEN_SECRET` that was in use before hashes were stored. */
const UNKNOWN = "unknown";
const ON_PURPOSE = 'If you mean to change the secret, run "facedown reset-token-secret" first.';

const hashOf = (secret: string) => createHash("sha256").update(`${HASH} ${secret}`).digest("hex");

/**
 * The secret that signs guests' tokens: the one that is `given`, or else one that the database
 * keeps. Throws if earlier tokens were signed with another, since every guest would be locked out.
 */
export async function tokenSecret(store: Store, given: string | undefined): Promise<string> {
  const { db } = store;
  // The hash is read first. A process that makes a secret stores it before its hash.
  const [hash, stored] = [await store.findSetting(HASH), await store.findSetting(SECRET)];
  if (given === undefined && stored === undefined && hash !== undefined) {
    throw new Error(
      `TOKEN_SECRET is not set, but guests' tokens were signed with it. ${ON_PURPOSE}`,
    );
  }
  if (given !== undefined && stored !== undefined && given !== stored) {
    const problem =
      "TOKEN_SECRET is set, but guests' tokens were signed with the database's own secret";
    throw new Error(`${problem}. ${ON_PURPOSE}`);
  }
  const secret = given ?? (await store.setting(SECRET, randomBytes(32).toString("hex")));
  if (hash === UNKNOWN) await db.deleteFrom("settings").where("value", "=", UNKNOWN).execute();
  if ((await store.setting(HASH, hashOf(secret))) === hashOf(secret)) return secret;
  throw new Error(`TOKEN_SECRET is not the one that signed guests' tokens. ${ON_PURPOSE}`);
}

/** Forgets which secret signs guests' tokens, so that the next server can start with any. */
export async function resetTokenSecret(db: Database): Promise<void> {
  await db.deleteFrom("settings").where("name", "in", [SECRET, HASH]).execute();
}
