import type { Game, Input } from "facedown";
import { audit } from "../../src/replay/audit.ts";
import { Timeline } from "../../src/replay/timeline.ts";
import { same } from "../../src/state/plain.ts";
import type { Store } from "../../src/store/store.ts";
import type { Acknowledged } from "./player.ts";

/** What a client reads from `/me`. */
export interface Purse {
  id: string;
  balance: number;
  atTables: number;
}

/** What the clients know when play has ended. */
export interface Evidence {
  acknowledged: readonly Acknowledged[];
  /** The matches that must have been played to their end. */
  played: readonly string[];
  purses: readonly Purse[];
}

/** How the store compares with what the clients were told. */
export interface Verdict {
  matches: number;
  /** Acknowledged moves that are not in the log at their step. */
  lost: number;
  /** Users' moves in the log that no acknowledgement accounts for, as when one is applied twice. */
  doubled: number;
  unfinished: number;
  ledgerEntries: number;
  /** By how many chips `/me` differs from what the logs pay, and from what the house issued. */
  difference: number;
  problems: string[];
}

async function compareLogs(store: Store, acknowledged: readonly Acknowledged[]) {
  const unclaimed = new Map<string, Input>();
  for (const row of await store.db.selectFrom("inputs").selectAll().execute()) {
    const input: Input = JSON.parse(row.input);
    const byUser = input.type === "act" || (input.type === "move" && !input.bot);
    if (byUser) unclaimed.set(`${row.match} ${row.step}`, input);
  }
  const lost = acknowledged.filter(({ match, step, ...sent }) => {
    const key = `${match} ${step}`;
    const { type, seat, name, args } = (unclaimed.get(key) ?? {}) as Partial<Acknowledged>;
    return !(same({ type, seat, name, args }, sent) && unclaimed.delete(key));
  });
  return { lost: lost.length, doubled: unclaimed.size };
}

/** Holds the log and the ledger against the evidence. Every match is replayed from its seed. */
export async function verify(
  store: Store,
  games: readonly Game[],
  { acknowledged, played, purses }: Evidence,
): Promise<Verdict> {
  const problems: string[] = [];
  const rows = await store.db.selectFrom("matches").selectAll().execute();
  const due = new Map<string | null, number>(purses.map(({ id }) => [id, store.startingChips]));
  let unfinished = played.filter((id) => !rows.some((row) => row.id === id)).length;
  for (const row of rows) {
    const game = games.find(({ spec }) => spec.id === row.game) as Game;
    let ending: string | undefined;
    try {
      for await (const { match, step } of new Timeline(store, game, row).after()) {
        ending = match.result?.reason;
        for (const { kind, user, amount } of step?.payments ?? []) {
          if (kind !== "result") due.set(user, (due.get(user) ?? 0) - amount);
        }
      }
    } catch (error) {
      problems.push(String(error));
    }
    const givenUp = ending === "abandoned" && played.includes(row.id);
    if (row.status !== "over" || givenUp) unfinished++;
  }

  const bank = await audit(store, games);
  if (bank.problem) problems.push(bank.problem);
  let [total, difference] = [0, 0];
  for (const { id, balance, atTables } of purses) {
    total += balance + atTables;
    difference += Math.abs(balance - (due.get(id) ?? 0));
  }
  return {
    matches: rows.length,
    ...(await compareLogs(store, acknowledged)),
    unfinished,
    ledgerEntries: bank.entries,
    difference: difference + Math.abs(total - bank.issued),
    problems,
  };
}
