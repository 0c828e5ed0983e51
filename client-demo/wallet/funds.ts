import { usePolled } from "../shell/polling.ts";

/** What the bank holds for this guest. */
export interface Funds {
  balance: number;
  atTables: number;
}

/** This guest's chips. They are kept fresh, since a match can pay out while nobody is at it. */
export const useFunds = () => usePolled<Funds>("/me");
