// A match's events as the lines of its log.
import type { EventOf, Spec } from "facedown";
import type { Frame } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import type { Listed } from "../shell/pages.ts";
import type { Told } from "./live.ts";

/** What the framework's events mean in any game. */
function describeTableEvent(event: EventOf<Spec>, names: readonly string[]): string | undefined {
  const fields: { type: string; seat?: number; name?: string; amount?: number; round?: number } =
    event;
  const who = fields.name ?? names[fields.seat ?? -1];
  const sentences: Record<string, string> = {
    sat: `${who} sits down.`,
    left: `${who} leaves.`,
    timedOut: `${who} runs out of time.`,
    away: `${who} is away.`,
    back: `${who} is back.`,
    resigned: `${who} resigns.`,
    warned: `${who} must play, or forfeit.`,
    forfeited: `${who} forfeits.`,
    undone: `${who} takes a move back.`,
    toppedUp: `${who} adds ${fields.amount} chips.`,
    roundOver: `Round ${fields.round} is over.`,
    gameOver: "The match is over.",
  };
  return sentences[event.type];
}

/** Who held each seat before some steps, given who holds it after them. */
function namesBefore(steps: Told[], after: Frame["after"]): string[] {
  const names = namesOf(after.seats);
  for (const event of steps.flatMap(({ events }) => events).reverse()) {
    if (event.type === "left" && "name" in event) names[event.seat] = event.name;
  }
  return names;
}

/** The log up to the event that has the stage. Each line names whoever held the seat at the time. */
export function linesOf({ page, info }: Listed, history: Told[], frame: Frame) {
  const { after, event, played, seat } = frame;
  const steps = history.filter(({ step }) => step <= after.step);
  const names = namesBefore(steps, after);
  return steps
    .flatMap(({ step, events }) =>
      (event && step === after.step ? played : events).map((told, at) => {
        if (told.type === "sat" && "name" in told) names[told.seat] = told.name;
        const text =
          told.type === "away" && "seat" in told && info.joining === "before-start"
            ? `A bot takes over for ${names[told.seat]}.`
            : (page.describe(told, names, seat, events) ?? describeTableEvent(told, names));
        return { key: `${step}.${at}`, type: told.type, text };
      }),
    )
    .filter(({ text }) => text);
}
