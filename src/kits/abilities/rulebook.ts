import type { z } from "zod";
import type { ZoneOptions } from "../table/table.ts";
import type { CardGame, Known } from "./board.ts";
import type { CardData } from "./card-data.ts";
import type { Effect } from "./effect.ts";

/** A zone that each seat has, unless it is shared. */
export interface ZoneKind extends Pick<ZoneOptions, "openTo" | "faceUp"> {
  shared?: boolean;
  /** Face-up cards here have their standing abilities, and can die. It is open to everyone. */
  inPlay?: boolean;
}

/** The test behind a word of rules text. Declared as a method so that rulebooks can be widened. */
export type WordTest<Fields> = { test(card: Known, data: CardData<Fields>): boolean }["test"];

/** All that a game tells the kit, apart from its cards. */
export interface CardRules<Fields = unknown, Cost = unknown> {
  zones: Record<string, ZoneKind>;
  /** The zone that the dead go to. */
  graveyard: string;
  /** Numbers that are computed from a base through layers. */
  stats: readonly string[];
  /** Numbers that effects write, such as damage. A card loses them when it changes zone. */
  counters?: readonly string[];
  /** The game's own fields of a card. */
  fields?: z.ZodObject & z.ZodType<Fields>;
  /** Nouns that a filter's `kind` can name. */
  kinds?: Record<string, WordTest<NoInfer<Fields>>>;
  /** Adjectives that a filter's `is` can name. */
  traits?: Record<string, WordTest<NoInfer<Fields>>>;
  /** The `cost` of an action ability, and its rules text. The game's rules charge it. */
  cost?: { schema: z.ZodType<Cost>; text(cost: NoInfer<Cost>): string };
  /** The game's own effects and events. */
  effects: readonly Effect[];
  /** How many actions one chain may take before the game is a draw: 1,000 by default. */
  budget?: number;
  /** Whether a card in play must die, although nothing destroyed it. */
  isDead?(card: Known, data: CardData<NoInfer<Fields>>): boolean;
  /** The seats that have lost. */
  losers?(game: CardGame): number[];
}

/** A game's rules with its cards loaded. It never changes, and is no part of the state. */
export interface Rulebook<Fields = unknown, Cost = unknown> extends CardRules<Fields, Cost> {
  cards: ReadonlyMap<string, CardData<Fields, Cost>>;
}

/** Declares a game's card rules. The types of its fields and costs are inferred. */
export function defineCardRules<Fields, Cost>(
  rules: CardRules<Fields, Cost>,
): CardRules<Fields, Cost> {
  return rules;
}

/** The card of this name. It is a bug to ask for one that was not loaded. */
export function cardData<Fields, Cost>(
  rulebook: Rulebook<Fields, Cost>,
  name: string,
): CardData<Fields, Cost> {
  const data = rulebook.cards.get(name);
  if (!data) throw new Error(`No card is named "${name}".`);
  return data;
}

/** The effect of this name. It is a bug to ask for one that was not declared. */
export function effectNamed(rules: CardRules, name: string): Effect {
  const effect = rules.effects.find((other) => other.name === name);
  if (!effect) throw new Error(`No effect is named "${name}".`);
  return effect;
}
