/** Amounts of resources by name, such as `{ gold: 3 }`. One that is absent is zero. */
export type Pool = Record<string, number>;

/** Adds resources to a pool. */
export function gain(pool: Pool, amounts: Pool): void {
  for (const [resource, amount] of counted(amounts))
    pool[resource] = (pool[resource] ?? 0) + amount;
}

/** Whether a pool holds the whole of a cost. */
export function canSpend(pool: Pool, cost: Pool): boolean {
  return counted(cost).every(([resource, amount]) => (pool[resource] ?? 0) >= amount);
}

/** Pays a cost and leaves the rest. If any part is short, it fails and changes nothing. */
export function spend(pool: Pool, cost: Pool): boolean {
  if (!canSpend(pool, cost)) return false;
  for (const [resource, amount] of counted(cost)) pool[resource] = (pool[resource] ?? 0) - amount;
  return true;
}

/** Sets every resource in a pool to zero. */
export function emptyPool(pool: Pool): void {
  for (const resource of Object.keys(pool)) pool[resource] = 0;
}

function counted(amounts: Pool): [string, number][] {
  const entries = Object.entries(amounts);
  const bad = entries.find(([, amount]) => !Number.isSafeInteger(amount) || amount < 0);
  if (bad) throw new RangeError(`${bad[0]} must be a whole number from 0 up, not ${bad[1]}.`);
  return entries;
}
