import { type Shape, shapesIn } from "./shape.ts";

/** What is wrong, if anything, with a list that should name exactly the fields that are never sent. */
export function serverOnlyProblem(root: Shape, listed: readonly string[]): string | undefined {
  for (const { name, sent, defaults } of shapesIn(root)) {
    const shown = listed.find((field) => sent.has(field));
    if (shown) {
      return `lists "${shown}" as serverOnly, but ${name}.${shown} is sent. Take off its @type, or rename it`;
    }
    const missing = defaults.find((field) => !sent.has(field) && !listed.includes(field));
    if (missing)
      return `must list "${missing}" as serverOnly, since ${name}.${missing} has no @type`;
  }
  return undefined;
}
