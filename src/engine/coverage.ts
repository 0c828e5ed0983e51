import { cached } from "../state/cached.ts";
import { isRecord } from "../state/fit.ts";
import { shapesIn } from "../state/shape.ts";
import type { Game } from "./definition.ts";

/**
 * What a match's checksums cover. It is fixed when the match is created, so that a game can gain
 * fields and reword its text, and its stored matches still replay.
 */
export interface Coverage {
  /** The fields that each class had, by the class's name. */
  fields: Record<string, string[]>;
  /** The names of the fields that are left out wherever they are. */
  wording: readonly string[];
}

/** The wording of a match that is stored with no coverage, as those of 0.1.0 are. */
export const FIRST_WORDING = ["text", "prompt", "labels", "hint"];

/** The coverage of a match that is created now. */
export const coverageOf = cached(({ spec, definition }: Game): Coverage => {
  const fields: Coverage["fields"] = {};
  for (const { name, sent, defaults } of shapesIn(spec.shape)) {
    fields[name] = [...new Set([...(fields[name] ?? []), ...sent, ...defaults])];
  }
  return { fields, wording: definition.wording ?? [] };
});

/** If a game has gained fields since a coverage was made, gives a way to copy a state without them. */
export function withoutNewFields(game: Game, coverage: Coverage | undefined) {
  if (!coverage || coverage === coverageOf(game)) return undefined;
  const classes = shapesIn(game.spec.shape).map(({ name, sent, defaults }) => {
    const isNew = (field: string) => coverage.fields[name]?.includes(field) === false;
    return { defaults, added: [...sent, ...defaults].filter(isNew) };
  });
  // Plain data has no class, so an object counts as the largest class whose fields it has.
  classes.sort((one, other) => other.defaults.length - one.defaults.length);
  function strip<T>(value: T): T {
    if (Array.isArray(value)) return value.map(strip) as T;
    if (!isRecord(value)) return value;
    const own = classes.find(({ defaults }) => defaults.every((it) => value[it] !== undefined));
    const kept = Object.entries(value).filter(([name]) => !own?.added.includes(name));
    return Object.fromEntries(kept.map(([name, field]) => [name, strip(field)])) as T;
  }
  return classes.some(({ added }) => added.length > 0) ? strip : undefined;
}
