import { hashedText, type LedgerEntry, type Receipt } from "../protocol/ledger.ts";

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Checks a receipt against your own entries from `GET /me/ledger`: that an unbroken chain of them,
 * each as it was written, leads from your first buy-in at that seat to the receipt's head.
 */
export async function checkReceipt(
  receipt: Receipt,
  entries: readonly LedgerEntry[],
): Promise<boolean> {
  const ofSeat = entries.filter(
    ({ match, seat }) => match === receipt.match && seat === receipt.seat,
  );
  const byHash = new Map(ofSeat.map((entry) => [entry.hash, entry]));
  let hash = receipt.head;
  do {
    const entry = byHash.get(hash);
    if (!entry || (await sha256(hashedText(entry))) !== hash) return false;
    hash = entry.previous;
  } while (hash !== "");
  return true;
}
