import { createHash } from "node:crypto";
import { playsForChips } from "../engine/chips.ts";
import type { Services } from "../process/services.ts";
import { refused } from "../protocol/errors.ts";
import { storedSummary } from "../replay/summary.ts";
import type { Host } from "../room/host.ts";
import { type Order, storeMatch } from "../runner/creation.ts";
import { same } from "../state/plain.ts";
import { dropAlias, matchByAlias } from "../store/aliases.ts";
import { isUnfinished } from "../store/listings.ts";
import { newCode, typedCode } from "../users/codes.ts";

const CODE_LETTERS = 6;

/** An alias for some texts. It is a hash, since a key can be as secret as the match's id. */
export const aliasFor = (...parts: string[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("base64url");

/** The match that has an order's alias, which is made if there is none. The store decides a tie. */
export async function findOrStore(services: Services, order: Order & { alias: string }) {
  for (;;) {
    const row = await matchByAlias(services.store.db, order.alias);
    if (row) return row;
    await storeMatch(services, order);
  }
}

/** The unfinished table that a key names. If there is none it is made, unless `creates` is false. */
export async function tableByKey(services: Services, order: Order, key: string, creates: boolean) {
  const { db } = services.store;
  const { game, terms } = order;
  const alias = aliasFor("table", game.spec.id, key);
  let row = await matchByAlias(db, alias);
  while (!row || !isUnfinished(row)) {
    if (!creates) throw refused("no-free-seat");
    if (row) await dropAlias(db, row.id);
    row = await findOrStore(services, { ...order, alias });
  }
  // Whoever comes first sets the terms, but nobody is charged other stakes than they asked for.
  const offered = storedSummary(row).terms;
  if (playsForChips(game, offered) && !same(offered.rules, terms.rules)) {
    const problem = "rules: the table with this key plays for chips under other rules";
    throw refused("bad-option", { field: "rules", problem });
  }
  return row.id;
}

/** Stores a table that has a short code. */
export async function storeWithCode(services: Services, order: Order): Promise<string> {
  for (;;) {
    const code = newCode(CODE_LETTERS);
    const hosting = { ...order.hosting, code };
    const id = await storeMatch(services, { ...order, hosting, alias: code });
    if (id) return id;
  }
}

/** The unfinished match that a typed code names, if there is one. `address` is the asker's. */
export async function matchByCode(
  { store, callers }: Host,
  typed: string,
  address: string | undefined,
) {
  const code = typedCode(typed.replaceAll("%20", ""));
  if (code.length !== CODE_LETTERS || !/^[A-Z]+$/.test(code)) return undefined;
  await callers.countGuess(address);
  const row = await matchByAlias(store.db, code);
  return row && isUnfinished(row) ? row : undefined;
}

/** The id of the match that a typed code names. Anything else is given back as it is. */
export const idForCode = async (
  host: Host,
  typed: string,
  address: string | undefined,
): Promise<string> => (await matchByCode(host, typed, address))?.id ?? typed;
