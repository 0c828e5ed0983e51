import type { EventOf } from "facedown";
import type { Property } from "../../../schema/wordshift/words.ts";
import type { wordshift } from "../../../schema/wordshift.ts";
import type { TableProps } from "../../page.ts";

/** The type of Wordshift's spec. */
export type Wordshift = typeof wordshift;
/** What the table is drawn from. */
export type Props = TableProps<Wordshift>;

/** What each property does to the things that have it. */
export const MEANINGS: Record<Property, string> = {
  you: "moves when you step",
  win: "reach it to solve the level",
  stop: "blocks the way, unless it is also PUSH",
  push: "can be pushed, if there is room behind it",
  sink: "destroys whatever shares its cell, and itself",
  hot: "destroys anything MELT in its cell",
  melt: "is destroyed by anything HOT",
  defeat: "destroys any YOU that touches it",
};

const FATES = { sink: "sinks", hot: "melts", defeat: "is defeated" };

/** A rule as the tiles spell it. */
export const ruleText = ({ subject, property }: { subject: string; property: string }): string =>
  `${subject} is ${property}`.toUpperCase();

/** An event as a line of the log. */
export function describe(event: EventOf<Wordshift>, names: readonly string[]): string | undefined {
  switch (event.type) {
    case "stepped":
      return `${names[event.seat]} ${event.walked.length > 0 ? "steps" : "cannot step"} ${event.direction}.`;
    case "ruleMade":
      return `New rule: ${ruleText(event)}.`;
    case "ruleBroken":
      return `Rule broken: ${ruleText(event)}.`;
    case "changed":
      return `The ${event.from} turns into ${/^[aeiou]/.test(event.to) ? "an" : "a"} ${event.to}.`;
    case "destroyed":
      return `The ${event.word ? `word ${event.kind.toUpperCase()}` : event.kind} ${FATES[event.by]}.`;
    case "won":
      return "The level is solved.";
    case "lost":
      return "Nothing is YOU any more.";
    case "tookBack":
      return `${names[event.seat]} undoes a move.`;
    case "restarted":
      return `${names[event.seat]} restarts the level.`;
    case "passed":
      return `${names[event.seat]} passes.`;
    case "roundOver":
      return "";
    default:
      return undefined;
  }
}
