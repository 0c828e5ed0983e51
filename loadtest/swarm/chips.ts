import { setTimeout as sleep } from "node:timers/promises";
import type { Client, LedgerEntry } from "facedown/client";
import { changeTo } from "../../src/protocol/ledger.ts";
import { sum } from "../../src/simulate/statistics.ts";

/** What `/me` and `/me/ledger` say of one user. */
interface Account {
  id: string;
  balance: number;
  atTables: number;
  entries: LedgerEntry[];
}

const PAGE = 1000;
const READINGS = 3;
const BETWEEN_READINGS_MS = 300;

async function accountOf(client: Client): Promise<Account> {
  const me = await client.get<Omit<Account, "entries">>("/me");
  const entries: LedgerEntry[] = [];
  for (let after = ""; ; after = `&after=${entries.at(-1)?.number}`) {
    const page = await client.get<LedgerEntry[]>(`/me/ledger?limit=${PAGE}${after}`);
    entries.push(...page);
    if (page.length < PAGE) return { ...me, entries };
  }
}

function problemIn(accounts: Account[]): string | undefined {
  for (const { id, balance, atTables, entries } of accounts) {
    const total = (account: "wallet" | "seat") => sum(entries.map((it) => changeTo(account, it)));
    if (balance !== total("wallet") || atTables !== total("seat")) {
      return `${id} has ${balance} chips and ${atTables} at tables, but a ledger that gives ${total("wallet")} and ${total("seat")}.`;
    }
  }
  const grants = accounts.flatMap(({ entries }) => entries.filter(({ kind }) => kind === "grant"));
  const given = sum(grants.map(({ amount }) => amount));
  const held = sum(accounts.map(({ balance, atTables }) => balance + atTables));
  if (held === given) return undefined;
  return `${accounts.map(({ id }) => id).join(", ")} were given ${given} chips, and have ${held}.`;
}

/** What is wrong, if anything, with the chips of users who have played only with each other. */
export async function chipsProblem(clients: Client[]): Promise<string | undefined> {
  for (let reading = 1; ; reading++) {
    const problem = problemIn(await Promise.all(clients.map(accountOf)));
    // A last round may be paid between two of the requests. A real fault stays.
    if (problem === undefined || reading === READINGS) return problem;
    await sleep(BETWEEN_READINGS_MS);
  }
}
