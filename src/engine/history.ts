import { RoundRecord } from "../state/classes.ts";
import { copy, declaredFields, type Plain, plain, type SchemaClass } from "../state/plain.ts";
import type { Draft } from "./draft.ts";
import type { Result } from "./events.ts";
import type { Spec } from "./spec.ts";

/** History is capped because a table may never end, and each input copies the whole state. */
const MAX_RECORDS = 200;

/** The fields that a game's subclass of `RoundRecord` adds. */
export type RoundDetails<S extends Spec> = S["types"]["state"] extends { history: (infer Entry)[] }
  ? Partial<Omit<Entry, keyof Plain<RoundRecord>>>
  : never;

/** Adds the round that has just ended to `state.history`, if that is a list of `RoundRecord`. */
export function recordRound({ game, position }: Draft, result: Result, details?: object): void {
  const declared = declaredFields(game.spec.state).history as { array?: SchemaClass } | undefined;
  const Entry = declared?.array;
  if (!Entry || (Entry !== RoundRecord && !(Entry.prototype instanceof RoundRecord))) return;
  const { round, history } = position.state as unknown as { round: number; history: object[] };
  history.push(plain(Entry, copy({ ...details, ...result, round })));
  if (history.length > MAX_RECORDS) history.shift();
}
