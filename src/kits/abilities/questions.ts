type Value = number | string | boolean;

/** The values that one argument of an answer may take. */
export type Choice =
  | { kind: "one"; of: Value[] }
  | { kind: "some"; of: Value[]; min: number; max: number }
  | { kind: "int"; min: number; max: number };

/**
 * What an action stops to ask one seat. Every way to fill in one of its offers must be legal.
 * Only `seat` is public: the rest may name cards that only that seat sees.
 */
export interface Question {
  seat: number;
  prompt: string;
  offers: { name: string; args: Record<string, Choice> }[];
  /** What to call the values on offer. */
  labels?: Record<string, string>;
}

/** One of a question's offers, filled in. The kit trusts that it was checked against them. */
export interface Answer {
  name: string;
  args: Record<string, Value | readonly Value[]>;
}
