/** The things that stand on a board. Each also has a word that names it. */
export const NOUNS = [
  "otter",
  "newt",
  "pearl",
  "acorn",
  "barrel",
  "reed",
  "pool",
  "thorn",
  "ember",
  "frost",
] as const;

/** What a rule can say of a noun, other than that it is another noun. */
export const PROPERTIES = ["you", "win", "stop", "push", "sink", "hot", "melt", "defeat"] as const;

/** Every word that a tile can bear. */
export const WORDS = [...NOUNS, "is", "and", ...PROPERTIES] as const;

/** One of `NOUNS`. */
export type Noun = (typeof NOUNS)[number];
/** One of `PROPERTIES`. */
export type Property = (typeof PROPERTIES)[number];
/** One of `WORDS`. */
export type Word = (typeof WORDS)[number];

const nouns = new Set<string>(NOUNS);

/** Whether a word names a thing. */
export const isNoun = (word: string): word is Noun => nouns.has(word);

/** The ways to move. */
export const DIRECTIONS = ["up", "down", "left", "right"] as const;

/** One of `DIRECTIONS`. */
export type Direction = (typeof DIRECTIONS)[number];
