import { type Fields, same } from "../../state/plain.ts";
import { type FieldType, type Shape, shapeFor, shapesIn } from "../../state/shape.ts";
import { isObject } from "../checks/difference.ts";
import type { Report } from "../checks/report.ts";
import type { Trace } from "../checks/trace.ts";
import type { Positions } from "./point.ts";

/** The fields that have a filter or no `@type`, each named with its class, as in `Player.hand`. */
export function hiddenFields(root: Shape): string[] {
  return shapesIn(root).flatMap(({ name, fields, defaults, sent }) =>
    [
      ...fields.filter(({ filter }) => filter).map((field) => field.name),
      ...defaults.filter((field) => !sent.has(field)),
    ].map((field) => `${name}.${field}`),
  );
}

/** Adds to a set the hidden fields in which two states differ. */
function addDiffering(type: FieldType, one: unknown, other: unknown, found: Set<string>) {
  if (type.kind === "value" || !isObject(one) || !isObject(other)) return;
  if ("of" in type) {
    for (const key in one) addDiffering(type.of, one[key], other[key], found);
    return;
  }
  const shape = type.kind === "union" ? shapeFor(type, one) : type;
  for (const name in one as Fields) {
    if (same(one[name], other[name])) continue;
    const field = shape.fields.find((each) => each.name === name);
    if (!field || field.filter) found.add(`${shape.name}.${name}`);
    if (field) addDiffering(field.type, one[name], other[name], found);
  }
}

/** The hidden fields that were tested in each third of one match. */
export class Coverage {
  private readonly trace: Trace;
  private readonly thirds = [0, 1, 2].map(() => new Set<string>());

  constructor(trace: Trace) {
    this.trace = trace;
  }

  /** Counts the fields that differ at a point where a blind viewer was compared. */
  count({ real, twin }: Positions): void {
    const { game, frames } = this.trace;
    const third = Math.min(2, Math.floor((3 * (real.state.step - 1)) / frames.length));
    addDiffering(game.spec.shape, real.state, twin.state, this.thirds[third] as Set<string>);
  }

  /** Adds this match to the counts of a report. */
  addTo(hidden: Report["hidden"]): void {
    for (const [field, counts] of Object.entries(hidden)) {
      hidden[field] = counts.map((count, third) => count + Number(this.thirds[third]?.has(field)));
    }
  }
}
