// Offers as a client, a bot or a test reads them, with the names and arguments of their game.
import type { TableActions } from "./actions.ts";
import type { Choice, ChoiceFor, Counts, Int, One, Some, Text, Value } from "./choices.ts";
import type { Move, Offer } from "./offers.ts";
import type { Spec } from "./spec.ts";

/** A game's moves, and the built-in one, by name. */
export type Moves<S extends Spec> = S["types"]["moves"] &
  Omit<Pick<TableActions, "undo">, keyof S["types"]["moves"]>;

/** A game's actions, and the built-in ones, by name. */
export type Actions<S extends Spec> = S["types"]["actions"] &
  Omit<TableActions, keyof S["types"]["actions"]>;

type ChoicesOf<Args> = [keyof Args] extends [never]
  ? unknown
  : { [Name in keyof Args]: ChoiceFor<Exclude<Args[Name], undefined>> };

/** Any argument may still be looked up, so that code can read offers before it knows their names. */
type OffersIn<Set> = {
  [Name in keyof Set & string]: { name: Name; args: ChoicesOf<Set[Name]> & Record<string, Choice> };
}[keyof Set & string];

/** One of a game's moves, as it is offered. Its `name` decides the types of its `args`. */
export type OfferOf<S extends Spec> = OffersIn<Moves<S>>;

/** One of a game's actions or of the built-in ones, as it is offered. */
export type ActionOf<S extends Spec> = OffersIn<Actions<S>>;

/** One of a set of moves or actions, with its arguments. As in an offer, any may be looked up. */
export type Filled<Set> = {
  [Name in keyof Set & string]: { name: Name; args: Set[Name] & Move["args"] };
}[keyof Set & string];

/** A sealed choice that waits for the other seats'. */
export type SealedOf<S extends Spec> = Filled<S["types"]["moves"]>;

/** The first offer of a name, with the types of that move's arguments. */
export function findOffer<Offered extends Offer, const Name extends Offered["name"]>(
  offers: readonly Offered[] | undefined,
  name: Name,
): (Offered & { name: Name }) | undefined {
  return offers?.find((offer): offer is Offered & { name: Name } => offer.name === name);
}

const MAX_LISTED = 10_000;

/** The values that a choice of `one`, `some` or `int` is made among. With no choice, there are none. */
export function valuesOf<T = number>(
  choice: One<T> | Some<T> | Int | Text | Counts | undefined,
): T[] {
  if (!choice) return [];
  if (choice.kind === "one" || choice.kind === "some") return [...choice.of];
  const length = choice.max - choice.min + 1;
  if (choice.kind !== "int" || length > MAX_LISTED) {
    throw new RangeError(`valuesOf() cannot list this "${choice.kind}". Read its min and max`);
  }
  return Array.from({ length }, (_, at): Value => choice.min + at) as T[];
}
