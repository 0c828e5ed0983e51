// Moves in words, for their buttons and wherever a chosen move is shown.
import type { Move } from "facedown";
import type { ClassOutline } from "facedown/client";
import type { Frame, MoveWords } from "../page.ts";
import type { Filled } from "../pieces/filling.ts";
import { labelFor } from "./entries.ts";
import { titleOf } from "./words.ts";

/** Words one value of an argument. */
export type Label = (arg: string, value: Filled) => string;

/** The words for a game's moves in one position. */
export interface Captions {
  title(name: string): string;
  label: Label;
  move(move: Move): string;
}

/** Takes a game's own words where it has some, and makes the rest from its declared names. */
export function captionsFor(
  classes: ClassOutline[],
  seen: Pick<Frame, "state" | "seat">,
  words: MoveWords = {},
): Captions {
  const plain = labelFor(classes, seen.state);
  const title = (name: string) => words.titles?.[name] ?? titleOf(name);
  function label(arg: string, value: Filled): string {
    if (Array.isArray(value)) return value.map((item) => label(arg, item)).join(", ") || "none";
    return (typeof value !== "object" && words.value?.(arg, value, seen)) || plain(arg, value);
  }
  function usual({ name, args }: Move): string {
    const entries = Object.entries(args);
    const parts = entries.map(([arg, value]) =>
      entries.length > 1 ? `${titleOf(arg).toLowerCase()} ${label(arg, value)}` : label(arg, value),
    );
    return `${title(name)} ${parts.join(", ")}`.trim();
  }
  return { title, label, move: (move) => words.move?.(move, seen) ?? usual(move) };
}
