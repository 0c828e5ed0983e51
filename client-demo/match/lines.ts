// A match's events as the lines of its log.
import type { EventOf, Spec, Terms } from "facedown";
import type { Frame } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import type { Listed } from "../shell/pages.ts";
import { isSlow } from "../slow/terms.ts";
import type { Told } from "./live.ts";

/** A game with the terms of one match of it. */
export type Played = Listed & { terms: Terms };

/** What the event `warned` threatens, which depends on the match's clock and its seats. */
export function threatOf({
  info,
  terms,
}: Played): "clock" | "forfeit" | "next-forfeits" | "next-sits-out" {
  if (terms.turnSeconds === 0) return "clock";
  if (!isSlow(terms)) return "forfeit";
  return info.joining === "before-start" ? "next-forfeits" : "next-sits-out";
}

const WARNINGS: Record<ReturnType<typeof threatOf>, string> = {
  clock: "has the clock called on them.",
  forfeit: "must play, or forfeit.",
  "next-forfeits": "has missed two turns in a row, and forfeits with a third.",
  "next-sits-out": "has missed two turns in a row, and sits out after a third.",
};

/** What the framework's events mean in any game. */
function describeTableEvent(event: EventOf<Spec>, names: readonly string[], match: Played) {
  if (match.info.events.includes(event.type)) return undefined;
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
    warned: event.type === "warned" ? `${who} ${WARNINGS[threatOf(match)]}` : "",
    pauseVoted: `${who} ${"pause" in event && event.pause ? "wants a pause" : "is ready to go on"}.`,
    clocksStopped: "The clocks stop.",
    clocksStarted: "The clocks run again.",
    forfeited: `${who} forfeits.`,
    undone: `${who} takes a move back.`,
    toppedUp: `${who} adds ${fields.amount} chips.`,
    roundOver: `Round ${fields.round} is over.`,
    gameOver:
      "reason" in event && event.reason === "cancelled"
        ? "The match is cancelled."
        : "The match is over.",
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
export function linesOf(match: Played, history: Told[], frame: Frame) {
  const { page, info } = match;
  const { after, event, played, seat } = frame;
  const steps = history.filter(({ step }) => step <= after.step);
  // Fixed seats change hands only before the start, when a host may also close them up.
  const fixed = info.joining === "before-start";
  const names = fixed ? namesOf(after.seats) : namesBefore(steps, after);
  return steps
    .flatMap(({ step, events }) =>
      (event && step === after.step ? played : events).map((told, at) => {
        if (!fixed && told.type === "sat" && "name" in told) names[told.seat] = told.name;
        const text =
          told.type === "away" && "seat" in told && fixed
            ? `A bot takes over for ${names[told.seat]}.`
            : (page.describe(told, names, seat, events) ?? describeTableEvent(told, names, match));
        return { key: `${step}.${at}`, type: told.type, text };
      }),
    )
    .filter(({ text }) => text);
}
