import { changeTo, isHouse, type LedgerEntry } from "../protocol/ledger.ts";
import { type Chain, chainKey, hashOf, type Wallet } from "./books.ts";

/** The chips in the bank. If nothing is wrong, `issued` is exactly `inWallets` plus `atTables`. */
export interface Totals {
  entries: number;
  /** What the house has put in: starting chips, adjustments, and what its bots have brought and not taken back. */
  issued: number;
  inWallets: number;
  atTables: number;
}

/** Something that an audit found wrong. */
export class Finding extends Error {}

/** The accounts that each kind of entry may move chips from and to. */
const ROUTES: Record<LedgerEntry["kind"], string[]> = {
  grant: ["house wallet"],
  adjustment: ["house wallet", "wallet house"],
  "buy-in": ["wallet seat"],
  result: ["pot seat", "seat pot"],
  "cash-out": ["seat wallet"],
  refund: ["seat wallet"],
};

/** Works out every account again from the ledger alone, and checks each entry on the way. */
export class Recount {
  private readonly wallets = new Map<string, { balance: number; entries: number }>();
  private readonly chains = new Map<string, { held: number; head: string }>();
  /** By input: what is left in the pot. Only those that have not come to zero are kept. */
  private readonly pots = new Map<string, number>();
  private granted = 0;
  private entries = 0;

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
    this.granted -= changeTo("house", entry);
    this.entries++;
  }

  /** Compares the stored accounts with the recount. A missing last entry shows only here. */
  compare(storedWallets: Wallet[], storedChains: Chain[]): void {
    const wallets = new Map(storedWallets.map((wallet) => [wallet.owner, wallet]));
    for (const owner of new Set([...wallets.keys(), ...this.wallets.keys()])) {
      const stored = wallets.get(owner);
      const counted = this.wallets.get(owner) ?? { balance: 0, entries: 0 };
      const name = JSON.stringify(owner);
      if (stored && stored.entries > counted.entries)
        throw new Finding(`Entry ${counted.entries + 1} of ${name} is missing.`);
      if (stored?.entries !== counted.entries || stored.balance !== counted.balance) {
        throw new Finding(
          `The wallet of ${name} holds ${stored?.balance ?? "nothing"} after ${stored?.entries ?? 0} entries, but its ${counted.entries} entries make ${counted.balance}.`,
        );
      }
    }
    const chains = new Map(storedChains.map((chain) => [chainKey(chain), chain]));
    for (const key of new Set([...chains.keys(), ...this.chains.keys()])) {
      const [stored, counted] = [chains.get(key), this.chains.get(key)];
      if (stored?.head === counted?.head && stored?.held === counted?.held) continue;
      throw new Finding(
        `The chain of match, seat and owner "${key}" does not end as its entries do.`,
      );
    }
    for (const [input, left] of this.pots)
      throw new Finding(`The results of input ${input} are out by ${left}.`);
  }

  /** The totals of the entries that have been added. */
  totals(): Totals {
    const totals = { entries: this.entries, issued: this.granted, inWallets: 0, atTables: 0 };
    for (const [owner, { balance }] of this.wallets) {
      if (isHouse(owner)) totals.issued -= balance;
      else totals.inWallets += balance;
    }
    for (const { held } of this.chains.values()) totals.atTables += held;
    return totals;
  }
}
