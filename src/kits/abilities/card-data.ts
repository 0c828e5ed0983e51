import type { Layer } from "./layers.ts";

/** The periods that a modifier or a once-per flag can last for, shortest first. */
export const PERIODS = ["phase", "turn", "game"] as const;

/** How long a modifier or an `oncePer` limit lasts: a `phase`, a `turn` or the whole `game`. */
export type Period = (typeof PERIODS)[number];

/**
 * What an ability can point at: its own card, a player, the target ("it") and the source
 * ("cause") of the event that it reacts to, or the targets of the effect before ("same").
 */
export const REFERENCES = ["self", "you", "opponent", "it", "cause", "same"] as const;

/**
 * A word by which an ability points at a card or a player.
 *
 * - `self` is the ability's own card.
 * - `you` and `opponent` are the players, from the side of that card.
 * - `it` is the target of the event that the ability reacts to, and `cause` is that event's source.
 * - `same` is the targets of the effect before. It does not find a card that has since become a new
 *   card by changing zone.
 */
export type Reference = (typeof REFERENCES)[number];

/** Limits on a number, both inclusive. */
export interface Bounds {
  atLeast?: number;
  atMost?: number;
}

/**
 * Says which cards are meant. A card must pass every field that is given.
 *
 * A card whose face is hidden passes no `kind`, `is` or `with`. The exceptions are an aura, and a
 * choice whose chooser sees the card or has `search`. A card file may not pick at random from a
 * hidden zone by those fields, or pick all or count by them, because the result would give cards
 * away.
 */
export interface Filter {
  /** Whose cards, from the side of the ability's own card. */
  side?: "friendly" | "enemy";
  /** The zone that they are in. Picks, counts and auras mean the cards in play by default. */
  zone?: string;
  /** One of the game's `kinds`. */
  kind?: string;
  /** Some of the game's `traits`, all of which the card must have. */
  is?: string[];
  /** Limits on stats, such as `{ "power": { "atLeast": 3 } }`. */
  with?: Record<string, Bounds>;
  /** Leaves out the ability's own card. */
  other?: boolean;
}

/** A filter, and how to pick from the cards that pass it. */
export interface Selector extends Filter {
  /**
   * Whether a player chooses the cards, chance picks them, or all are meant. A choice among hidden
   * cards is asked even when no card fits, since skipping it would tell the others so.
   */
  pick: "chosen" | "random" | "all";
  /** How many cards are chosen or picked at random. */
  count?: number;
  /**
   * Lets the chooser look at cards that are hidden from them. They are offered names, and do not
   * learn the deck's order. A search does not shuffle.
   */
  search?: boolean;
}

/** What an effect acts on: a reference, or a filter with a way to pick from it. */
export type Target = Reference | Selector;

/** The card, player or cards that a trigger, a replacement or an aura is about. */
export type Subject = "self" | "you" | "opponent" | Filter;

/**
 * A number in a card file. It has one of these forms:
 *
 * - A plain number.
 * - `"event"`, the amount of the event that the ability reacts to.
 * - `{ count }`, the number of cards that pass a filter.
 * - `{ stat, of }`, a stat of a card or a player. If that card is hidden, this makes the number
 *   public.
 * - `{ op, of }`, the `sum`, `difference`, `product`, `min` or `max` of a list of amounts.
 */
export type Amount =
  | number
  | "event"
  | { count: Filter }
  | { stat: string; of: Reference }
  | { op: "sum" | "difference" | "product" | "min" | "max"; of: Amount[] };

/**
 * The value of an `if`. `{ amount, atLeast, atMost }` tests an amount, and `{ all }` and `{ any }`
 * join a list of conditions.
 */
export type Condition = ({ amount: Amount } & Bounds) | { all: Condition[] } | { any: Condition[] };

/**
 * One effect in a card file. Its other fields are the parameters of that kind of effect. Beside its
 * own effects, every game has these:
 *
 * - `modify` changes a `stat` by `amount`. Its `layer` is `add` by default, and it lasts `until`
 *   the end of a period, which is the `game` by default.
 * - `destroy` makes a card in play die.
 * - `move` sends a card to a `zone`.
 * - `create` makes a new `card`, given by name, in a player's `zone`.
 */
export interface EffectData {
  /** The name of the effect. */
  do: string;
  /** What it acts on. For an effect on a player, a card file may leave it out to mean `you`. */
  to: Target;
  /** How much, for an effect that takes an amount. */
  amount?: Amount;
  /** Repeats the effect on the same targets, with reactions in between. */
  times?: Amount;
  /** The effect is skipped unless this holds. */
  if?: Condition;
  [parameter: string]: unknown;
}

/** What triggers and replacements wait for. */
export interface Watch {
  /**
   * The name of the event. Every game has `die` and `enter`, and each effect with `happens` is an
   * event too.
   */
  when: string;
  /** The target of the event. In a card file it is `self` by default. */
  to: Subject;
  /** The source of the event, if that matters. */
  by?: Subject;
  /** Lets the ability apply only once in each such period. */
  oncePer?: Period;
}

/**
 * One ability in a card file. Any ability may have an `if`, and its `type` is one of these:
 *
 * - An `action` is used by a player. It has `effects`, and may have the game's `cost` and an
 *   `oncePer`.
 * - A `trigger` runs its `effects` after an event. Those with a higher `priority` run first.
 * - A `replacement` changes an event before it happens. It gives a new `amount`, or `effects` to
 *   run instead. With neither, it prevents the event.
 * - An `aura` changes a `stat` of the cards or the player in `to` by an `amount`. Its `layer` is
 *   `set`, `add` or `multiply`, and is `add` by default.
 * - An `extra` makes triggers run `times` more often. `when` limits it to one event, and `of` to
 *   the triggers of some cards.
 *
 * Only face-up cards in play have triggers, replacements and auras.
 */
export type Ability<Cost = unknown> = { if?: Condition } & (
  | { type: "action"; cost?: Cost; oncePer?: Period; effects: EffectData[] }
  | ({ type: "trigger"; priority?: number; effects: EffectData[] } & Watch)
  | ({ type: "replacement"; amount?: Amount; effects?: EffectData[] } & Watch)
  | { type: "aura"; to: Subject; stat: string; layer: Layer; amount: Amount }
  | { type: "extra"; when?: string; of: Filter; times: number }
);

/**
 * One card of a card file, with the game's own fields. Its `name` must be unique, and identifies
 * it.
 */
export type CardData<Fields = unknown, Cost = unknown> = Fields & {
  name: string;
  stats: Record<string, number>;
  abilities: Ability<Cost>[];
};
