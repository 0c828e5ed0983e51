import { RoundRecord } from "../state/classes.ts";
import { copy, declaredFields, type Plain, plain, type SchemaClass } from "../state/plain.ts";
import type { Draft } from "./draft.ts";
import type { Result } from "./events.ts";
import type { Spec } from "./spec.ts";

/** A table can go on for ever, and its whole state is copied for each input. */
const MOST_RECORDS = 200;

/** The fields that a game's own kind of `RoundRecord` adds. */
export type RoundDetails<S extends Spec> = S["types"]["state"] extends { history: (infer Kept)[] }
  ? Partial<Omit<Kept, keyof Plain<RoundRecord>>>
  : never;

/** Adds the round that has just ended to `state.history`, if that is a list of `RoundRecord`. */
export function recordRound({ game, position }: Draft, result: Result, details?: object): void {
  const declared = declaredFields(game.spec.state).history as { array?: SchemaClass } | undefined;
  const Kept = declared?.array;
  if (!Kept || (Kept !== RoundRecord && !(Kept.prototype instanceof RoundRecord))) return;
  const { round, history } = position.state as unknown as { round: number; history: object[] };
  history.push(plain(Kept, copy({ ...details, ...result, round })));
  if (history.length > MOST_RECORDS) history.shift();
}
