import { seesFace, seesZone } from "../table/index.ts";
import type { Known, Play } from "./board.ts";
import type { Selector, Target } from "./card-data.ts";
import type { Answer, Question } from "./questions.ts";
import {
  type BoardReading,
  type Frame,
  inScope,
  knowCard,
  matches,
  passing,
  referents,
} from "./reading.ts";

interface Option {
  value: number | string;
  label: string;
  known: Known;
}

/**
 * The question for a chosen target. It is skipped only when everyone can see that there is nothing
 * to choose; otherwise it is asked even with nothing on offer, since skipping it would tell.
 */
export function askTargets(
  reading: BoardReading,
  selector: Selector,
  self: Known,
  prompt: string,
): Question | undefined {
  const found = options(reading, selector, self);
  const inSight = inScope(reading, selector, self).every(({ card, zone }) =>
    seesFace(null, card, zone),
  );
  if (found.length === 0 && inSight) return undefined;
  const count = Math.min(selector.count ?? 1, found.length);
  const of = found.map(({ value }) => value);
  return {
    seat: self.seat,
    prompt,
    offers: [{ name: "choose", args: { cards: { kind: "some", of, min: count, max: count } } }],
    labels: Object.fromEntries(found.map(({ value, label }) => [value, label])),
  };
}

/** The cards or players that a target comes to. */
export function pickTargets(
  reading: BoardReading,
  chance: Play["chance"],
  target: Target,
  frame: Frame,
  answer: Answer | undefined,
): Known[] {
  if (typeof target === "string") return referents(reading, target, frame);
  if (target.pick === "chosen") {
    const found = options(reading, target, frame.self);
    return [answer?.args.cards ?? []]
      .flat()
      .flatMap((value) => found.find((option) => option.value === value)?.known ?? []);
  }
  const all = passing(reading, target, frame.self);
  return target.pick === "all" ? all : chance.shuffle(all).slice(0, target.count ?? 1);
}

function options(reading: BoardReading, selector: Selector, self: Known): Option[] {
  const inView: Option[] = [];
  const searched: Omit<Option, "value">[] = [];
  for (const { card, zone } of inScope(reading, selector, self)) {
    const known = knowCard(reading, { card, zone });
    const faceSeen = seesFace(self.seat, card, zone);
    const seen = faceSeen || selector.search === true;
    if (!matches(reading, selector, self, known, seen)) continue;
    const label = seen ? card.face.card : "a face-down card";
    if (faceSeen || seesZone(self.seat, zone)) inView.push({ value: card.id, label, known });
    else if (seen) searched.push({ label, known });
  }
  // Ids would give away the order of a deck, so what a search finds is offered by name.
  searched.sort((a, b) => Number(a.label > b.label) - Number(a.label < b.label));
  return [
    ...inView,
    ...searched.map((option, index) => ({ ...option, value: `${index + 1}. ${option.label}` })),
  ];
}
