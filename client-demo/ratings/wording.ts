const signed = (value: number, signDisplay: "negative" | "exceptZero") =>
  value.toLocaleString("en", { minimumFractionDigits: 2, signDisplay }).replace("-", "−");

/** A rating, always with its two decimals. */
export const ratingText = (rating: number): string => signed(rating, "negative");

/** A change of rating, with its sign. */
export const changeText = (change: number): string => signed(change, "exceptZero");

const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** "1st" or "1,022nd". */
export const placeText = (place: number): string =>
  place.toLocaleString("en") + (SUFFIXES[ordinals.select(place)] ?? "th");
