import { z } from "zod";
import type { Game } from "../../engine/definition.ts";
import { resolveTerms } from "../../engine/terms.ts";
import type { CheckOptions, Subject } from "./options.ts";

type Option = z.core.JSONSchema.JSONSchema;

/** The rules and the number of seats that a match is played under. */
export interface Setup {
  rules: object;
  seats: number;
}

/** The most sets of rules, beside the default, that a plain check is sure to play. */
const MAX_PLAIN_RULES = 8;

/** Values to try for an option. A number far above its default would make matches very long. */
function valuesOf(option: Option): unknown[] {
  if (option.anyOf) return option.anyOf.flatMap(valuesOf);
  if (option.enum) return option.enum;
  if ("const" in option) return [option.const];
  if (option.type === "boolean") return [false, true];
  const { default: usual, minimum = -1, maximum = Infinity } = option;
  if (typeof usual !== "number") return [];
  return [minimum >= 0 ? minimum : usual - 1, maximum <= 2 * usual + 4 ? maximum : usual + 1];
}

/** Sets of rules that differ from the default: in one option each, and then in all at once. */
function otherRules(game: Game): object[] {
  const schema = z.toJSONSchema(game.spec.rules, { io: "input", unrepresentable: "any" });
  const isAllowed = (rules: object) => {
    try {
      return Boolean(resolveTerms(game, { rules }));
    } catch {
      return false;
    }
  };
  const byOption = Object.entries((schema.properties ?? {}) as Record<string, Option>)
    .map(([name, option]) =>
      [...new Set(valuesOf(option))]
        .filter((value) => value !== option.default)
        .map((value) => ({ [name]: value }))
        .filter(isAllowed),
    )
    .filter((each) => each.length > 0);
  const together = Object.assign({}, ...byOption.map((each) => each.at(-1)));
  // Each option's first value comes before any option's second, so a short run varies them all.
  const ranked = byOption.flatMap((each) => each.map((rules, rank) => ({ rules, rank })));
  const alone = ranked.sort((one, other) => one.rank - other.rank).map(({ rules }) => rules);
  return byOption.length > 1 && isAllowed(together) ? [together, ...alone] : alone;
}

/** The setups that matches take in turn, and how many of the first a run must play. */
export function setupsOf(game: Game, { variants, strict, effort = 1 }: CheckOptions) {
  const { min, max } = game.spec.seats;
  const counts = Array.from({ length: max - min + 1 }, (_, more) => min + more);
  const listed: Setup[] = (variants ?? [{}]).flatMap(({ rules = {}, seats }) =>
    (seats === undefined ? counts : [seats]).map((count) => ({ rules, seats: count })),
  );
  const others = variants ? [] : otherRules(game);
  const spread = counts.flatMap((_, shift) =>
    others.map((rules, at) => ({ rules, seats: counts[(at + shift) % counts.length] as number })),
  );
  // A run with less than the usual effort plays only those that fit into its matches.
  const plain = effort < 1 ? 0 : Math.min(others.length, MAX_PLAIN_RULES);
  const more = strict ? spread.length : plain;
  return { setups: [...listed, ...spread], minSetups: listed.length + more };
}

/** The setup of the match that a seed stands for. */
export const setupFor = ({ setups }: Subject, seed: number) =>
  setups[(seed - 1) % setups.length] as Setup;
