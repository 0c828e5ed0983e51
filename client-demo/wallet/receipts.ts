import { checkReceipt, type LedgerEntry, type Receipt } from "facedown/client";
import { z } from "zod";
import { keep, recall } from "../shell/kept.ts";
import { entriesAt } from "./ledger.ts";

const MOST_KEPT = 500;

const kept = z.object({
  match: z.string(),
  seat: z.int(),
  head: z.string(),
  game: z.string(),
  at: z.number(),
});

/** A receipt, with its game and when it came. */
export type KeptReceipt = z.infer<typeof kept>;

/** The receipts that this browser was given, newest first. */
export function keptReceipts(): KeptReceipt[] {
  const all = recall("receipts");
  return Array.isArray(all) ? all.flatMap((one) => kept.safeParse(one).data ?? []) : [];
}

/** Keeps a receipt that has just come. */
export function keepReceipt(receipt: Receipt, game: string): void {
  const others = keptReceipts().filter(({ head }) => head !== receipt.head);
  keep("receipts", [{ ...receipt, game, at: Date.now() }, ...others].slice(0, MOST_KEPT));
}

/** Checks a receipt against the ledger as it is now. Gives the payment that it proves, or null. */
export async function provenBy(receipt: Receipt): Promise<LedgerEntry | null> {
  if (!crypto.subtle) throw new Error("A browser checks receipts only over HTTPS.");
  const entries = await entriesAt(receipt.match);
  const paid = entries.find(({ hash }) => hash === receipt.head);
  return paid && (await checkReceipt(receipt, entries)) ? paid : null;
}
