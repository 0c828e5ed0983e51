/** One line of the ledger: chips go from one account to another. It is never changed. */
export interface LedgerEntry {
  /** Whose ledger it is in: a user's id, or `house:MATCH` for the bots of a match. */
  owner: string;
  /** Its place in that ledger, from 1. */
  number: number;
  /** `MATCH:STEP:PLACE`, `MATCH:void:PLACE`, `grant:USER`, or an adjustment's own. Each is unique. */
  key: string;
  kind: "grant" | "adjustment" | "buy-in" | "result" | "cash-out" | "refund";
  /** A match's id or a tournament's. Empty for a grant or an adjustment. */
  match: string;
  /** -1 for a grant or an adjustment. */
  seat: number;
  /** Winnings pass from seat to seat through the `pot`, which is empty again after each input. */
  from: "house" | "wallet" | "seat" | "pot";
  to: "house" | "wallet" | "seat" | "pot";
  amount: number;
  /** What the owner's wallet holds afterwards. */
  balance: number;
  /** What the match holds for that seat afterwards. */
  held: number;
  /** In epoch milliseconds. */
  at: number;
  /** The hash of the entry before it with the same owner, match and seat. Empty for the first. */
  previous: string;
  /** SHA-256, in hexadecimal, of `hashedText`. */
  hash: string;
}

/** The head of one seat's hash chain, which its holder is sent on being paid out. */
export interface Receipt {
  match: string;
  seat: number;
  head: string;
}

/** The text that an entry's hash covers. Stored hashes depend on it, so it must never change. */
export function hashedText(entry: Omit<LedgerEntry, "hash">): string {
  const { owner, number, key, kind, match, seat, from, to, amount, balance, held, at } = entry;
  return JSON.stringify([
    owner,
    number,
    key,
    kind,
    match,
    seat,
    from,
    to,
    amount,
    balance,
    held,
    at,
    entry.previous,
  ]);
}

/** What an entry adds to one of its accounts, or takes from it if that is negative. */
export function changeTo(
  account: LedgerEntry["to"],
  entry: Pick<LedgerEntry, "from" | "to" | "amount">,
): number {
  return (entry.to === account ? entry.amount : 0) - (entry.from === account ? entry.amount : 0);
}

/** The owner of the chips that bots play with in a match. Its wallet alone may go below zero. */
export const houseAt = (match: string): string => `house:${match}`;

/** Whether an owner is the house, and not a user. */
export const isHouse = (owner: string): boolean => owner.startsWith("house:");
