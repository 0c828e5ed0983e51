import type { Terms } from "facedown";
import type { GameInfo, Listing } from "facedown/client";
import { textOf } from "../generic/words.ts";
import type { Cover } from "../page.ts";
import { counted, listOf, namesOf } from "../pieces/words.ts";
import type { Covered } from "../shell/pages.ts";
import { rulesOf, ruleTitle } from "./rule-fields.tsx";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** How many seats a game has when it is started with one click. */
export const seatsOf = ({ page, info }: Covered): number => page.quick?.seats ?? info.defaultSeats;

/** The rules of a match that is started with one click. */
export function usualRules({ page, info }: Covered): Terms["rules"] {
  const defaults = rulesOf(info).map(([name, schema]) => [name, schema.default]);
  return { ...Object.fromEntries(defaults), ...page.quick?.rules };
}

/** A time in the largest unit that measures it exactly. */
export function spanOf(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return counted(seconds / size, unit);
}

/** What a game calls a match with no time for a turn. In some games other things are still timed. */
export const noClockText = ({ stillTimed }: Cover): string =>
  stillTimed ? "No turn clock" : "No clock";

/** A match's clock in words, if it is known. */
export function clockText(
  { turnSeconds, bankSeconds }: Partial<Terms>,
  page: Cover,
): string | undefined {
  if (!turnSeconds) return turnSeconds === 0 ? noClockText(page) : undefined;
  const bank = bankSeconds ? `, and ${spanOf(bankSeconds)} to spare` : "";
  return `${spanOf(turnSeconds)} a turn${bank}`;
}

/** The names of those who sit at a table. */
export const playersOf = ({ seats }: Listing): string[] =>
  seats.filter(({ status }) => status !== "empty").map(({ name }) => name);

/** What to know before sitting down: the clock, and each rule that is not the game's default. */
export function termsOf(info: GameInfo, { terms }: Listing): string[] {
  const given: Record<string, unknown> = { ...terms.rules };
  const unusual = rulesOf(info)
    .filter(([name, schema]) => JSON.stringify(given[name]) !== JSON.stringify(schema.default))
    .map(([name, schema]) => `${ruleTitle(name, schema)}: ${textOf(given[name], name, [])}`);
  return terms.turnSeconds > 0 ? [`${spanOf(terms.turnSeconds)} a turn`, ...unusual] : unusual;
}

/** How a match came out. */
export function outcomeOf({ result, seats }: Listing): string {
  const winners = (result?.winners ?? []).map((seat) => String(namesOf(seats)[seat]));
  const how = result?.reason === "forfeited" ? " by forfeit" : "";
  return winners.length > 0 ? `${listOf(winners)} won${how}` : "No winner";
}
