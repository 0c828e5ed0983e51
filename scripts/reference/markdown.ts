/** Joins the blocks of a page, and leaves out those that are empty. */
export const blocks = (...parts: (string | false | undefined | string[])[]): string =>
  parts.flat().filter(Boolean).join("\n\n");

/** Some text as code. */
export const code = (text: unknown): string => `\`${text}\``;

/** Ends some text with a full stop, unless it is empty or has one. */
export const sentence = (text = ""): string => text.replace(/([^.:?!])$/, "$1.");

const cell = (text = "") => text.replace(/\s*\n\s*/g, " ").replaceAll("|", "\\|");

/** A table without its empty columns, or nothing if it has no rows. */
export function table(head: string[], rows: (string | undefined)[][]): string {
  if (rows.length === 0) return "";
  const kept = [...head.keys()].filter((at) => rows.some((row) => row[at]));
  return [head, head.map(() => "---"), ...rows]
    .map((row) => `| ${kept.map((at) => cell(row[at])).join(" | ")} |`)
    .join("\n");
}

/** A link to a heading of the same page. */
export function linkTo(heading: string): string {
  const anchor = heading.toLowerCase().replace(/[^\w\- ]/g, "");
  return `[${heading}](#${anchor.replaceAll(" ", "-")})`;
}
