// Words for a game of which nothing is known but the names in its declaration.

/** Seats' names, by number. */
export type Names = readonly string[];

const SEAT_FIELD = /^(seats?|winners?|losers?|players?)$|Seats?$/;

/** `smallBlind` and `small-blind` as "Small blind". */
export function titleOf(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[-_]+/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Any value in a line of text. A number in a field such as `seat` or `winner` is a seat's name. */
export function textOf(value: unknown, field: string, names: Names): string {
  if (value === undefined || value === null || value === "") return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") {
    return (SEAT_FIELD.test(field) && names[value]) || String(Number(value.toFixed(3)));
  }
  if (Array.isArray(value)) {
    return value.map((item) => textOf(item, field, names)).join(", ") || "none";
  }
  return typeof value === "object" ? `(${detailsOf(value, names)})` : String(value);
}

/** An object's fields in a line of text: "price 3; cards 1, 2". */
function detailsOf(fields: object, names: Names): string {
  return Object.entries(fields)
    .map(([field, value]) => `${titleOf(field).toLowerCase()} ${textOf(value, field, names)}`)
    .join("; ");
}

/** A move or an event in a line of text: "Raise: to 40". */
export function lineOf(name: string, fields: object, names: Names): string {
  return [titleOf(name), detailsOf(fields, names)].filter(Boolean).join(": ");
}

/** An event in a line of text, after the name of the seat that it is about. */
export function eventLine(event: { type: string; seat?: unknown }, names: Names): string {
  const { type, seat, ...rest } = event;
  const who = typeof seat === "number" ? names[seat] : undefined;
  return who ? `${who} · ${lineOf(type, rest, names)}` : lineOf(type, rest, names);
}
