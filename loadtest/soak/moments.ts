/** Where in its work a server is killed. */
export const MOMENTS = [
  "anywhere",
  "after writing the ledger",
  "after writing the log",
  "between commit and reply",
] as const;

/** One of `MOMENTS`. The two after a write are inside a transaction that is still open. */
export type Moment = (typeof MOMENTS)[number];
