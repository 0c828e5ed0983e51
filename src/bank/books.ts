import { createHash } from "node:crypto";
import { because } from "../engine/causes.ts";
import type { Payment } from "../engine/draft.ts";
import type { Refusal } from "../engine/refusal.ts";
import {
  changeTo,
  hashedText,
  houseAt,
  isHouse,
  type LedgerEntry,
  type Receipt,
} from "../protocol/ledger.ts";

/** An owner's chips outside any match, and how many ledger entries they have. */
export interface Wallet {
  owner: string;
  balance: number;
  entries: number;
}

/** What a match holds for one owner at one seat, and the hash of their last entry there. */
export interface Chain {
  owner: string;
  match: string;
  seat: number;
  held: number;
  head: string;
}

type Transfer = Pick<
  LedgerEntry,
  "owner" | "key" | "kind" | "match" | "seat" | "from" | "to" | "amount"
>;

/** The payments of one input. The refunds of a void match have no step. */
export interface Bill {
  match: string;
  step: number | undefined;
  payments: readonly Payment[];
}

/** The SHA-256 hash that links an entry to the next one in its chain. */
export const hashOf = (entry: Omit<LedgerEntry, "hash">): string =>
  createHash("sha256").update(hashedText(entry)).digest("hex");

/** A text that identifies one chain, for use as a map's key. */
export const chainKey = ({ owner, match, seat }: Pick<Chain, "owner" | "match" | "seat">): string =>
  `${match} ${seat} ${owner}`;

function transfersOf({ match, step, payments }: Bill): Transfer[] {
  return payments.map(({ kind, seat, user, amount }, place) => {
    const other = kind === "result" ? "pot" : "wallet";
    const [from, to] = amount > 0 ? ([other, "seat"] as const) : (["seat", other] as const);
    const key = `${match}:${step ?? "void"}:${place}`;
    return {
      owner: user ?? houseAt(match),
      key,
      kind,
      match,
      seat,
      from,
      to,
      amount: Math.abs(amount),
    };
  });
}

/** Whose wallets some bills touch. */
export const ownersIn = (bills: readonly Bill[]): string[] =>
  bills.flatMap(transfersOf).map(({ owner }) => owner);

/** The accounts that one transaction touches, in memory. The store reads and writes them. */
export class Books {
  /** The new ledger entries, in order. */
  readonly entries: LedgerEntry[] = [];
  readonly changedWallets = new Set<Wallet>();
  readonly changedChains = new Set<Chain>();
  private readonly wallets: Map<string, Wallet>;
  private readonly chains: Map<string, Chain>;

  /** A user whose wallet has no entries yet is granted the starting chips. */
  constructor(wallets: Wallet[], chains: Chain[], startingChips: number) {
    this.wallets = new Map(wallets.map((wallet) => [wallet.owner, wallet]));
    this.chains = new Map(chains.map((chain) => [chainKey(chain), chain]));
    for (const { owner, entries } of wallets) {
      if (entries === 0 && !isHouse(owner)) this.grant(owner, startingChips);
    }
  }

  balance(owner: string): number {
    return (this.wallets.get(owner) as Wallet).balance;
  }

  /** If a wallet is too low to pay a bill, gives the refusal that tells the player so. */
  shortfall(bill: Bill): Refusal | undefined {
    const spent = new Map<string, number>();
    for (const transfer of transfersOf(bill)) {
      const { owner } = transfer;
      const needed = (spent.get(owner) ?? 0) - changeTo("wallet", transfer);
      if (needed > this.balance(owner) && !isHouse(owner)) {
        return because("not-enough-chips", { needed, balance: this.balance(owner) });
      }
      spent.set(owner, needed);
    }
    return undefined;
  }

  /** Books a bill that can be paid. Gives a receipt for each user whom it paid out. */
  pay(bill: Bill): Record<string, Receipt> {
    const receipts = transfersOf(bill).flatMap((transfer) => {
      const { owner, match, seat, to, hash } = this.book(transfer);
      return to === "wallet" && !isHouse(owner) ? [[owner, { match, seat, head: hash }]] : [];
    });
    return Object.fromEntries(receipts);
  }

  /** Gives a user chips from the house, or with a negative amount takes them back. */
  adjust(owner: string, key: string, change: number): LedgerEntry {
    const [from, to] = change < 0 ? (["wallet", "house"] as const) : (["house", "wallet"] as const);
    const amount = Math.abs(change);
    return this.book({ owner, key, kind: "adjustment", match: "", seat: -1, from, to, amount });
  }

  private grant(owner: string, amount: number): void {
    const key = `grant:${owner}`;
    this.book({
      owner,
      key,
      kind: "grant",
      match: "",
      seat: -1,
      from: "house",
      to: "wallet",
      amount,
    });
  }

  private book(transfer: Transfer): LedgerEntry {
    const { owner, match, seat } = transfer;
    const wallet = this.wallets.get(owner) as Wallet;
    const chain = this.chains.get(chainKey(transfer)) ?? { owner, match, seat, held: 0, head: "" };
    wallet.balance += changeTo("wallet", transfer);
    chain.held += changeTo("seat", transfer);
    const content = {
      ...transfer,
      number: ++wallet.entries,
      balance: wallet.balance,
      held: chain.held,
      at: Date.now(),
      previous: chain.head,
    };
    const entry = { ...content, hash: hashOf(content) };
    chain.head = entry.hash;
    this.chains.set(chainKey(chain), chain);
    this.changedWallets.add(wallet);
    this.changedChains.add(chain);
    this.entries.push(entry);
    return entry;
  }
}
