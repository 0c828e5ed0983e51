import { createHash } from "node:crypto";
import type { Payment } from "../engine/draft.ts";
import { isPostgres } from "../store/database.ts";
import type { Database, Tables } from "../store/tables.ts";
import { changeTo, hashedText, houseAt, isHouse, type LedgerEntry, type Receipt } from "./entry.ts";

type Wallet = Tables["wallets"];
type Chain = Tables["chains"];
type Transfer = Pick<
  LedgerEntry,
  "owner" | "key" | "kind" | "match" | "seat" | "from" | "to" | "amount"
>;

/** The payments of one input, or with no step those that void a match. */
export interface Bill {
  match: string;
  step: number | undefined;
  payments: readonly Payment[];
}

/** Keeps a statement under both databases' limit on parameters. */
const ROWS_PER_STATEMENT = 1000;

/** An entry's hash. */
export const hashOf = (entry: Omit<LedgerEntry, "hash">): string =>
  createHash("sha256").update(hashedText(entry)).digest("hex");

/** Tells one hash chain from the others. */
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

function* inChunks<Row>(rows: Row[]): Generator<Row[]> {
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT)
    yield rows.slice(at, at + ROWS_PER_STATEMENT);
}

/**
 * The accounts that one transaction touches. They are locked when the books are opened, worked on
 * in memory, and written when they are closed.
 */
export class Books {
  private readonly db: Database;
  private readonly wallets = new Map<string, Wallet>();
  private readonly chains = new Map<string, Chain>();
  private readonly changed = new Set<Chain>();
  private readonly entries: LedgerEntry[] = [];

  private constructor(db: Database) {
    this.db = db;
  }

  /** Opens the books of some bills and users. A user who is new gets their starting chips. */
  static async open(
    db: Database,
    startingChips: number,
    bills: readonly Bill[],
    users: string[] = [],
  ): Promise<Books> {
    const books = new Books(db);
    // Always in one order, so that two processes do not each wait for the other.
    const owners = [
      ...new Set([...users, ...bills.flatMap(transfersOf).map(({ owner }) => owner)]),
    ].sort();
    if (owners.length === 0) return books;
    await db
      .insertInto("wallets")
      .values(owners.map((owner) => ({ owner, balance: 0, entries: 0 })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const wallets = db.selectFrom("wallets").selectAll().where("owner", "in", owners);
    for (const wallet of await (isPostgres(db)
      ? wallets.orderBy("owner").forUpdate()
      : wallets
    ).execute()) {
      books.wallets.set(wallet.owner, wallet);
      if (wallet.entries === 0 && !isHouse(wallet.owner)) books.grant(wallet.owner, startingChips);
    }
    if (bills.length === 0) return books;
    const chains = db
      .selectFrom("chains")
      .selectAll()
      .where(
        "match",
        "in",
        bills.map(({ match }) => match),
      );
    for (const chain of await chains.execute()) books.chains.set(chainKey(chain), chain);
    return books;
  }

  balance(owner: string): number {
    return (this.wallets.get(owner) as Wallet).balance;
  }

  /** Why a bill cannot be paid, in a sentence for the player, if there is a reason. */
  shortfall(bill: Bill): string | undefined {
    const spent = new Map<string, number>();
    for (const transfer of transfersOf(bill)) {
      const { owner } = transfer;
      const needed = (spent.get(owner) ?? 0) - changeTo("wallet", transfer);
      if (needed > this.balance(owner) && !isHouse(owner)) {
        return `Not enough chips: that takes ${needed}, and you have ${this.balance(owner)}.`;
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

  /** Writes what was booked. The tables refuse a key twice, and an account below zero. */
  async close(): Promise<void> {
    const { db, entries } = this;
    for (const rows of inChunks(entries)) await db.insertInto("ledger").values(rows).execute();
    const owners = new Set(entries.map(({ owner }) => owner));
    for (const rows of inChunks([...owners].map((owner) => this.wallets.get(owner) as Wallet))) {
      await db
        .insertInto("wallets")
        .values(rows)
        .onConflict((conflict) =>
          conflict.column("owner").doUpdateSet(({ ref }) => ({
            balance: ref("excluded.balance"),
            entries: ref("excluded.entries"),
          })),
        )
        .execute();
    }
    for (const rows of inChunks([...this.changed])) {
      await db
        .insertInto("chains")
        .values(rows)
        .onConflict((conflict) =>
          conflict
            .columns(["match", "seat", "owner"])
            .doUpdateSet(({ ref }) => ({ held: ref("excluded.held"), head: ref("excluded.head") })),
        )
        .execute();
    }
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
    this.changed.add(chain);
    this.entries.push(entry);
    return entry;
  }
}
