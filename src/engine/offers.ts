import { type Fields, objectIfEmpty } from "../state/plain.ts";
import { because } from "./causes.ts";
import type { Chance } from "./chance.ts";
import {
  type Argument,
  type Choice,
  type ChoiceFor,
  canBeFilled,
  described,
  fits,
  normalized,
  randomArgument,
} from "./choices.ts";
import { quote, type Refusal, refuse } from "./refusal.ts";

/** The choices that fit a move's declared arguments. */
export type Choices<Args> = { [Name in keyof Args]: ChoiceFor<Args[Name]> };

/** A move that may be made. Every way to fill it in is legal. */
export interface Offer {
  name: string;
  args: Record<string, Choice>;
}

/** A move or an action, with a value for each of its arguments. */
export interface Move {
  name: string;
  args: Record<string, Argument>;
}

/**
 * What `offers` returns for one move: a choice for each argument, or a list of such sets. `true`
 * offers a move that has no arguments, and `false` offers nothing.
 */
export type Offered<Args> =
  (keyof Args extends never ? true : Choices<Args> | Choices<Args>[]) | false | undefined;

const distinct = <T>(values: Iterable<T>): T[] => [...new Set(values)];

/** A list's indexes, or those whose item passes a test. Offer these in place of secret cards. */
export function positions<T>(items: readonly T[], where?: (item: T) => boolean): number[] {
  const found: number[] = [];
  items.forEach((item, position) => {
    if (!where || where(item)) found.push(position);
  });
  return found;
}

/** Flattens what the rules offered into a list, and drops offers that cannot be filled in. */
export function listOffers(offered: Fields): Offer[] {
  const offers: Offer[] = [];
  for (const name in offered) {
    const forms = offered[name];
    if (!forms) continue;
    if (Array.isArray(forms)) for (const form of forms) addOffer(offers, name, form);
    else addOffer(offers, name, forms as Offer["args"] | true);
  }
  return offers;
}

function addOffer(offers: Offer[], name: string, form: Offer["args"] | true): void {
  const args = form === true ? {} : form;
  for (const key in args) if (!canBeFilled(args[key] as Choice)) return;
  offers.push({ name, args });
}

/** Lua has one empty table, which it sends as `[]`. For counts that stands for `{}`. */
const argumentOf = ({ args }: Offer, given: Fields, name: string) =>
  args[name]?.kind === "counts" ? objectIfEmpty(given[name]) : given[name];

function problemWith(offer: Offer, args: Fields): string | undefined {
  for (const name in offer.args) {
    const choice = offer.args[name] as Choice;
    if (!fits(choice, argumentOf(offer, args, name)))
      return `"${name}" must be ${described(choice)}.`;
  }
  const extra = Object.keys(args).find((name) => !Object.hasOwn(offer.args, name));
  return extra === undefined ? undefined : `"${offer.name}" takes no ${quote(extra)}.`;
}

const MAX_PROBLEMS_LISTED = 3;

function explainMismatch(named: readonly Offer[], args: Fields): string {
  const problems = distinct(named.map((offer) => problemWith(offer, args) as string));
  if (problems.length <= MAX_PROBLEMS_LISTED) return problems.join(" Or else ");
  return `These arguments fit none of the ${named.length} offers of ${quote(named[0]?.name)}.`;
}

/** Its `field` is the first argument that does not fit the first offer, or is empty if all do. */
function refuseMismatch(named: readonly Offer[], args: Fields): Refusal {
  const { name, args: choices } = named[0] as Offer;
  const [field = ""] =
    Object.entries(choices).find(([key, choice]) => !fits(choice, args[key])) ?? [];
  return because("bad-choice", { move: name, field, problem: explainMismatch(named, args) });
}

/** Checks a client's move against a seat's offers. Returns a clean copy of it, or a refusal. */
export function validateMove(
  offers: readonly Offer[],
  name: unknown,
  given: unknown,
): Move | Refusal {
  const named = offers.filter((offer) => offer.name === name);
  if (named.length === 0) {
    const open = distinct(offers.map((offer) => offer.name)).join(", ") || "nothing";
    return refuse("unknown-move", `${quote(name)} is not on offer. On offer: ${open}.`);
  }
  const args = objectIfEmpty(given ?? {}) as Move["args"];
  if (Object.getPrototypeOf(args) !== Object.prototype) {
    return refuse("bad-args", `"args" must be an object, not ${quote(args)}.`);
  }
  const offer = named.find((candidate) => problemWith(candidate, args) === undefined);
  if (!offer) return refuseMismatch(named, args);
  const move: Move = { name: offer.name, args: {} };
  for (const key in offer.args)
    move.args[key] = normalized(argumentOf(offer, args, key) as Argument);
  return move;
}

/** Picks an offer and fills it in, all at random. */
export function randomMove(offers: readonly Offer[], chance: Chance): Move {
  const offer = chance.pick(offers);
  const move: Move = { name: offer.name, args: {} };
  for (const [name, choice] of Object.entries(offer.args)) {
    move.args[name] = randomArgument(choice, chance);
  }
  return move;
}
