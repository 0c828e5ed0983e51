import type { Preset, Range } from "../../pieces/amount.tsx";

const SHARES = { "½ pot": 0.5, "¾ pot": 0.75, Pot: 1 };

/** The usual sizes of a bet or a raise. A share is of the pot as it would be after calling. */
export function raiseSizes(
  { min, max }: Range,
  pot: number,
  { bet, owes }: { bet: number; owes: number },
): Preset[] {
  const shares = Object.entries(SHARES).map(([label, share]) => ({
    label,
    amount: bet + owes + Math.round(share * (pot + owes)),
  }));
  return [{ label: "Min", amount: min }, ...shares, { label: "All in", amount: max }];
}
