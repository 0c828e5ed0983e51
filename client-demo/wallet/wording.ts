import type { LedgerEntry } from "facedown/client";
import { chipsText } from "../pieces/amount.tsx";

/** What an entry did, in plain words. */
export function sentenceFor(entry: LedgerEntry): string {
  const { kind, to, amount, held } = entry;
  const chips = chipsText(amount);
  if (kind === "grant") return `The house gave you ${chips}`;
  if (kind === "adjustment")
    return to === "wallet" ? `The house gave you ${chips}` : `The house took ${chips}`;
  if (kind === "buy-in") return held > amount ? `Topped up by ${chips}` : `Bought in for ${chips}`;
  if (kind === "result") return `${to === "seat" ? "Won" : "Lost"} ${chips}`;
  if (kind === "refund") return `Got ${chips} back`;
  return amount === 0 ? "Left with nothing" : `Cashed out ${chips}`;
}

/** What a match did to the wallet, from all of its entries. With none, nothing is said. */
export function takingsText(entries: LedgerEntry[]): string {
  if (entries.length === 0) return "";
  const net = entries.reduce(
    (sum, { from, to, amount }) => sum + amount * (+(to === "wallet") - +(from === "wallet")),
    0,
  );
  if (net === 0) return "You have your chips back.";
  const size = Math.abs(net);
  return `You ${net > 0 ? "won" : "lost"} ${chipsText(size)} ${size === 1 ? "chip" : "chips"}.`;
}

/** A moment, in the reader's own way of writing one. */
export const timeText = (at: number): string =>
  new Date(at).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
