import type { LedgerEntry, OwnMatch } from "facedown/client";
import { client } from "../shell/identity.ts";

const MATCHES_A_PAGE = 50;
const LARGEST_PAGE = 1000;

/** This guest's entries, newest first, from below the number `after`. */
export function readLedger(limit: number, after?: number, match?: string): Promise<LedgerEntry[]> {
  const query = new URLSearchParams({ limit: String(limit) });
  if (after) query.set("after", String(after));
  if (match) query.set("match", match);
  return client.get<LedgerEntry[]>(`/me/ledger?${query}`);
}

/** All of this guest's entries at one match, newest first. */
export async function entriesAt(match: string): Promise<LedgerEntry[]> {
  const entries: LedgerEntry[] = [];
  let page: LedgerEntry[];
  do {
    page = await readLedger(LARGEST_PAGE, entries.at(-1)?.number, match);
    entries.push(...page);
  } while (page.length === LARGEST_PAGE);
  return entries;
}

/** This guest's matches, as far back as it takes to find these: an entry does not name its game. */
export async function findMatches(ids: string[]): Promise<Map<string, OwnMatch>> {
  const found = new Map<string, OwnMatch>();
  let after = "";
  do {
    const page = await client.get<OwnMatch[]>(`/me/matches?limit=${MATCHES_A_PAGE}${after}`);
    for (const match of page) found.set(match.id, match);
    if (page.length === 0) break;
    after = `&after=${page.at(-1)?.id}`;
  } while (ids.some((id) => !found.has(id)));
  return found;
}
