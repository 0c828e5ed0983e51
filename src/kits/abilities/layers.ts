/** The layers, in the order that they apply. */
export const LAYERS = ["set", "add", "multiply"] as const;

/** How a modifier changes a stat. */
export type Layer = (typeof LAYERS)[number];

/** One change to a stat. */
export interface Modifier {
  layer: Layer;
  amount: number;
  /** When it was created. Within a layer, lower applies first. */
  order: number;
  /** The name of what it comes from, for people to read. */
  source: string;
}

/** A stat and how it came about: each step holds the value after that modifier. */
export interface StatExplanation {
  base: number;
  steps: { layer: Layer; amount: number; source: string; value: number }[];
  value: number;
}

/**
 * Computes a stat from its base. It applies the layers `set`, `add` and `multiply` in that order,
 * and the oldest modifier first within a layer. Nothing is written back.
 */
export function applyLayers(base: number, modifiers: readonly Modifier[]): StatExplanation {
  let value = base;
  const steps = modifiers
    .toSorted((a, b) => LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer) || a.order - b.order)
    .map(({ layer, amount, source }) => {
      value = storable(
        layer === "set" ? amount : layer === "add" ? value + amount : value * amount,
      );
      return { layer, amount, source, value };
    });
  return { base, steps, value };
}

/** Keeps a runaway number, and minus zero, to values that survive being written as JSON. */
export function storable(value: number): number {
  return Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, value)) || 0;
}
