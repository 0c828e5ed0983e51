import { usesBank } from "../engine/chips.ts";
import type { Game } from "../engine/definition.ts";
import type { Store } from "../store/store.ts";
import type { Database } from "../store/tables.ts";
import { Timeline } from "../store/timeline.ts";
import { chainKey, hashOf } from "./books.ts";
import { changeTo, houseAt, isHouse, type LedgerEntry } from "./entry.ts";

/** What an audit found. If nothing is wrong, `issued` is exactly `inWallets` plus `atTables`. */
export interface Audit {
  /** The first thing that is wrong, if anything is. */
  problem: string | undefined;
  entries: number;
  /** What the house has put in: starting chips, and what its bots have brought and not taken back. */
  issued: number;
  inWallets: number;
  atTables: number;
}

class Finding extends Error {}

const PAGE = 2000;
const ROUTES: Record<LedgerEntry["kind"], string[]> = {
  grant: ["house wallet"],
  "buy-in": ["wallet seat"],
  result: ["pot seat", "seat pot"],
  "cash-out": ["seat wallet"],
  refund: ["seat wallet"],
};

async function* allEntries(db: Database): AsyncGenerator<LedgerEntry> {
  for (let last: LedgerEntry | undefined; ; ) {
    const after = last;
    const page: LedgerEntry[] = await db
      .selectFrom("ledger")
      .selectAll()
      .$if(after !== undefined, (query) =>
        query.where(({ eb, refTuple, tuple }) =>
          eb(refTuple("owner", "number"), ">", tuple(after?.owner ?? "", after?.number ?? 0)),
        ),
      )
      .orderBy("owner")
      .orderBy("number")
      .limit(PAGE)
      .execute();
    yield* page;
    last = page[PAGE - 1];
    if (!last) return;
  }
}

/** The accounts as the entries alone make them. */
class Recount {
  readonly wallets = new Map<string, { balance: number; entries: number }>();
  readonly chains = new Map<string, { held: number; head: string }>();
  /** By input: what is left in the pot. Only those that have not come to zero are kept. */
  readonly pots = new Map<string, number>();
  granted = 0;
  entries = 0;

  add(entry: LedgerEntry): void {
    const { owner, number, key, kind, from, to, amount } = entry;
    const check = (holds: boolean, problem: string) => {
      if (!holds)
        throw new Finding(`Entry ${number} of ${JSON.stringify(owner)} (${key}) ${problem}.`);
    };
    const wallet = this.wallets.get(owner) ?? { balance: 0, entries: 0 };
    const chain = this.chains.get(chainKey(entry)) ?? { held: 0, head: "" };
    check(number === wallet.entries + 1, `comes where entry ${wallet.entries + 1} should be`);
    check(entry.hash === hashOf(entry), "does not match its hash");
    check(entry.previous === chain.head, "does not follow the entry before it in its chain");
    check(ROUTES[kind]?.includes(`${from} ${to}`) && amount >= 0, `is no proper ${kind}`);
    check(kind !== "grant" || number === 1, "is a second grant");
    const balance = wallet.balance + changeTo("wallet", entry);
    const held = chain.held + changeTo("seat", entry);
    check(entry.balance === balance && entry.held === held, "does not add up with those before it");
    check(held >= 0 && (balance >= 0 || isHouse(owner)), "takes an account below zero");

    this.wallets.set(owner, { balance, entries: number });
    this.chains.set(chainKey(entry), { held, head: entry.hash });
    const input = key.slice(0, key.lastIndexOf(":"));
    const pot = (this.pots.get(input) ?? 0) + changeTo("pot", entry);
    if (pot === 0) this.pots.delete(input);
    else this.pots.set(input, pot);
    if (kind === "grant") this.granted += amount;
    this.entries++;
  }
}

/** Holds the stored accounts against the recount, which also shows a missing last entry. */
async function checkAccounts(db: Database, recount: Recount): Promise<void> {
  const wallets = new Map(
    (await db.selectFrom("wallets").selectAll().execute()).map((row) => [row.owner, row]),
  );
  for (const owner of new Set([...wallets.keys(), ...recount.wallets.keys()])) {
    const [stored, counted] = [
      wallets.get(owner),
      recount.wallets.get(owner) ?? { balance: 0, entries: 0 },
    ];
    const name = JSON.stringify(owner);
    if (stored && stored.entries > counted.entries)
      throw new Finding(`Entry ${counted.entries + 1} of ${name} is missing.`);
    if (stored?.entries !== counted.entries || stored.balance !== counted.balance) {
      throw new Finding(
        `The wallet of ${name} holds ${stored?.balance ?? "nothing"} after ${stored?.entries ?? 0} entries, but its ${counted.entries} entries make ${counted.balance}.`,
      );
    }
  }
  const chains = new Map(
    (await db.selectFrom("chains").selectAll().execute()).map((row) => [chainKey(row), row]),
  );
  for (const key of new Set([...chains.keys(), ...recount.chains.keys()])) {
    const [stored, counted] = [chains.get(key), recount.chains.get(key)];
    if (stored?.head !== counted?.head || stored?.held !== counted?.held) {
      throw new Finding(
        `The chain of match, seat and owner "${key}" does not end as its entries do.`,
      );
    }
  }
  for (const [input, left] of recount.pots)
    throw new Finding(`The results of input ${input} are out by ${left}.`);
}

/** Replays each match that holds chips, or may, and compares its seats with its account. */
async function checkTables(store: Store, games: readonly Game[]): Promise<void> {
  const banked = games.filter(usesBank).map(({ spec }) => spec.id);
  const holding = store.db.selectFrom("chains").select("match").where("held", "!=", 0).distinct();
  const open = store.db
    .selectFrom("matches")
    .select("id as match")
    .where("status", "in", ["waiting", "playing"])
    .where("game", "in", ["", ...banked]);
  for (const { match: id } of await holding.union(open).execute()) {
    const row = await store.match(id);
    const chains = await store.db
      .selectFrom("chains")
      .selectAll()
      .where("match", "=", id)
      .execute();
    const account = new Map(chains.map((chain) => [chainKey(chain), chain.held]));
    if (!row || row.status === "void")
      throw new Finding(`Match ${id} is closed, but still holds chips.`);
    const game = games.find(({ spec }) => spec.id === row.game);
    if (!game)
      throw new Finding(
        `Match ${id} holds chips, but its game "${row.game}" was not given to the audit.`,
      );
    const timeline = new Timeline(store, game, row);
    const { match } = await timeline
      .steps()
      .then((steps) => timeline.seek(steps))
      .catch((error) => {
        throw new Finding(`${error.message}.`);
      });
    const table = new Map(
      match.position.holders.flatMap((holder, seat) =>
        holder
          ? [
              [
                chainKey({ owner: holder.user ?? houseAt(id), match: id, seat }),
                holder.banked,
              ] as const,
            ]
          : [],
      ),
    );
    for (const key of new Set([...account.keys(), ...table.keys()])) {
      const [held, onTable] = [account.get(key) ?? 0, table.get(key) ?? 0];
      if (held !== onTable)
        throw new Finding(
          `The ledger has ${held} for match, seat and owner "${key}", but its table has ${onTable}.`,
        );
    }
    const [broken] = match.brokenInvariants();
    if (broken) throw new Finding(`In match ${id} this does not hold: ${broken}.`);
  }
}

/** Checks the whole bank, as of one moment. It changes nothing, and servers can keep running. */
export function audit(store: Store, games: readonly Game[]): Promise<Audit> {
  return store.frozen(async (frozen) => {
    const recount = new Recount();
    let problem: string | undefined;
    try {
      for await (const entry of allEntries(frozen.db)) recount.add(entry);
      await checkAccounts(frozen.db, recount);
      await checkTables(frozen, games);
    } catch (error) {
      if (!(error instanceof Finding)) throw error;
      problem = error.message;
    }
    const totals = { entries: recount.entries, issued: recount.granted, inWallets: 0, atTables: 0 };
    for (const [owner, { balance }] of recount.wallets) {
      if (isHouse(owner)) totals.issued -= balance;
      else totals.inWallets += balance;
    }
    for (const { held } of recount.chains.values()) totals.atTables += held;
    return { problem, ...totals };
  });
}
