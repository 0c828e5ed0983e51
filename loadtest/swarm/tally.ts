import type { Latencies } from "./latencies.ts";

/** What happened in some stretch of time. */
export interface Tally {
  moves: number;
  joins: number;
  /** Connections that were cut on purpose. */
  drops: number;
  latencies: Latencies;
  joinLatencies: Latencies;
  /** How often each thing went wrong. */
  errors: Map<string, number>;
}

const MOST_KINDS_OF_ERROR = 20;

/** A tally of nothing. */
export const newTally = (): Tally => ({
  moves: 0,
  joins: 0,
  drops: 0,
  latencies: new Map(),
  joinLatencies: new Map(),
  errors: new Map(),
});

/** Counts an error. Those that differ only in a match's id are one kind. */
export function addError({ errors }: Tally, error: unknown, count = 1): void {
  const text = error instanceof Error ? error.message || error.name : String(error);
  const code = (error as { code?: unknown } | undefined)?.code;
  const kind = (code === undefined ? text : `${text} (${code})`)
    .replace(/\b[0-9a-f]{20}\b/g, "ID")
    .slice(0, 200);
  const key = errors.has(kind) || errors.size < MOST_KINDS_OF_ERROR ? kind : "Others";
  errors.set(key, (errors.get(key) ?? 0) + count);
}

/** Adds a tally to a total, and gives the total. */
export function addTally(total: Tally, more: Tally): Tally {
  for (const name of ["moves", "joins", "drops"] as const) total[name] += more[name];
  for (const name of ["latencies", "joinLatencies"] as const) {
    for (const [at, count] of more[name]) total[name].set(at, (total[name].get(at) ?? 0) + count);
  }
  for (const [kind, count] of more.errors) addError(total, kind, count);
  return total;
}

/** How many errors a tally has, of all kinds. */
export const errorCount = ({ errors }: Tally): number =>
  [...errors.values()].reduce((total, count) => total + count, 0);
