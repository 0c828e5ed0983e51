/** Keys that have been claimed, each with the period that the claim lasts for. */
export type Flags = { key: string; per: string }[];

/** Whether a key is claimed. Use it to decide what to offer. */
export function isClaimed(flags: Flags, key: string): boolean {
  return flags.some((flag) => flag.key === key);
}

/** Claims a key for a period, such as "turn" or "game". A second claim fails. */
export function claim(flags: Flags, key: string, per: string): boolean {
  if (isClaimed(flags, key)) return false;
  flags.push({ key, per });
  return true;
}

/** Frees every key that was claimed for this period. */
export function releaseFlags(flags: Flags, per: string): void {
  flags.splice(0, flags.length, ...flags.filter((flag) => flag.per !== per));
}
