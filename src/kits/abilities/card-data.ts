import type { Layer } from "./layers.ts";

/** The periods that a modifier or a once-per flag can last for, shortest first. */
export const PERIODS = ["phase", "turn", "game"] as const;

/** A phase, a turn or the whole game. */
export type Period = (typeof PERIODS)[number];

/**
 * What an ability can point at: its own card, a player, the target ("it") and the source
 * ("cause") of the event that it reacts to, or the targets of the effect before ("same").
 */
export const REFERENCES = ["self", "you", "opponent", "it", "cause", "same"] as const;

/** One of `REFERENCES`. */
export type Reference = (typeof REFERENCES)[number];

/** Limits on a number, both inclusive. */
export interface Bounds {
  atLeast?: number;
  atMost?: number;
}

/** Which cards. When it picks or counts and names no zone, it means those in play. */
export interface Filter {
  side?: "friendly" | "enemy";
  zone?: string;
  kind?: string;
  is?: string[];
  with?: Record<string, Bounds>;
  /** Leaves out the ability's own card. */
  other?: boolean;
}

/** A filter, and how to pick from the cards that pass it. */
export interface Selector extends Filter {
  pick: "chosen" | "random" | "all";
  count?: number;
  /** Lets the chooser look at cards that are hidden from them. */
  search?: boolean;
}

/** What an effect acts on. */
export type Target = Reference | Selector;

/** Whom a standing ability is about. */
export type Subject = "self" | "you" | "opponent" | Filter;

/** A number, the event's amount, or a tree that computes one. */
export type Amount =
  | number
  | "event"
  | { count: Filter }
  | { stat: string; of: Reference }
  | { op: "sum" | "difference" | "product" | "min" | "max"; of: Amount[] };

/** Something that is true or false of the game. */
export type Condition = ({ amount: Amount } & Bounds) | { all: Condition[] } | { any: Condition[] };

/** One effect in a card file. Its other fields are the parameters of that kind of effect. */
export interface EffectData {
  do: string;
  to: Target;
  amount?: Amount;
  /** Repeats the effect on the same targets, with reactions in between. */
  times?: Amount;
  if?: Condition;
  [parameter: string]: unknown;
}

/** What triggers and replacements wait for. */
export interface Watch {
  when: string;
  to: Subject;
  by?: Subject;
  oncePer?: Period;
}

/** One ability in a card file. */
export type Ability<Cost = unknown> = { if?: Condition } & (
  | { type: "action"; cost?: Cost; oncePer?: Period; effects: EffectData[] }
  | ({ type: "trigger"; priority?: number; effects: EffectData[] } & Watch)
  | ({ type: "replacement"; amount?: Amount; effects?: EffectData[] } & Watch)
  | { type: "aura"; to: Subject; stat: string; layer: Layer; amount: Amount }
  | { type: "extra"; when?: string; of: Filter; times: number }
);

/** A card as loaded, with the game's own fields. Its name identifies it. */
export type CardData<Fields = unknown, Cost = unknown> = Fields & {
  name: string;
  stats: Record<string, number>;
  abilities: Ability<Cost>[];
};
