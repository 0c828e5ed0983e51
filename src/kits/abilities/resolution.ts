import { seesFace, seesZone } from "../table/index.ts";
import type { Known, Play } from "./board.ts";
import type { Amount, EffectData, Period, Selector, Target } from "./card-data.ts";
import type { Answer, ChainStep, Question } from "./chain.ts";
import { action, type Deed } from "./effect.ts";
import { claim } from "./flags.ts";
import {
  type BoardReading,
  evaluate,
  type Frame,
  holds,
  inScope,
  know,
  knowCard,
  matches,
  passing,
  referents,
} from "./reading.ts";
import { effectNamed } from "./rulebook.ts";
import { DEFAULT_BUDGET } from "./run-chain.ts";
import { read } from "./standing.ts";
import { effectsText } from "./text.ts";

/** An ability that is resolving: the effects still to come, and what its references mean. */
export interface Resolution {
  effects: EffectData[];
  frame: Frame;
  /** The flag that it claims as it starts. */
  once?: { key: string; per: Period };
  /** Its line in the trace, if nothing else introduces it. */
  text?: string;
}

/** The start of an ability's resolution. */
export function resolution(
  ability: { effects: EffectData[]; oncePer?: Period },
  key: string,
  frame: Frame,
): Resolution {
  const { effects, oncePer } = ability;
  return { effects, frame, ...(oncePer && { once: { key, per: oncePer } }) };
}

/**
 * The question for the next effect's target, if it is chosen. It is skipped only when everyone can
 * see that there is nothing to choose; otherwise it is asked even with nothing on offer, since
 * skipping it would tell.
 */
export function askNext(
  now: () => BoardReading,
  { effects, frame }: Resolution,
): Question | undefined {
  const [next] = effects;
  if (!next || typeof next.to === "string" || next.to.pick !== "chosen") return undefined;
  const reading = now();
  if (!holds(reading, next.if, frame)) return undefined;
  const { self } = frame;
  const found = options(reading, next.to, self);
  const inSight = inScope(reading, next.to, self).every(({ card, zone }) =>
    seesFace(null, card, zone),
  );
  if (found.length === 0 && inSight) return undefined;
  const count = Math.min(next.to.count ?? 1, found.length);
  const of = found.map(({ value }) => value);
  return {
    seat: self.seat,
    prompt: `${self.card}: ${effectsText(reading.rulebook, [next])}.`,
    offers: [{ name: "choose", args: { cards: { kind: "some", of, min: count, max: count } } }],
    labels: Object.fromEntries(found.map(({ value, label }) => [value, label])),
  };
}

/** Turns the next effect into actions, one for each target and all at once, with the rest to follow. */
export function resolveNext(play: Play, current: Resolution, answer?: Answer): ChainStep<Deed>[] {
  const { effects, frame, once } = current;
  const [next, ...rest] = effects;
  if (once) claim(play.state.board.flags, once.key, once.per);
  if (!next) return [];
  const reading = read(play);
  const { do: type, to, amount = 0, times = 1, if: condition, ...params } = next;
  const same = holds(reading, condition, frame)
    ? pickTargets(reading, play.chance, to, frame, answer)
    : [];
  const value = amountFor(reading, type, amount, frame);
  // Using an ability shows its card, even from a hand, so others may react to what it is.
  const source = { ...(know(reading, frame.self.id) ?? frame.self), open: true };
  const actions = same.map(({ id, became }) =>
    action(type, became ?? id, { source, amount: value, params }),
  );
  const most = actions.length > 0 ? (play.rulebook.budget ?? DEFAULT_BUDGET) + 1 : 0;
  const length = Math.min(evaluate(reading, times, frame), most);
  const steps: ChainStep<Deed>[] = Array.from({ length }, () => actions);
  if (rest.length > 0) steps.push({ effects: rest, frame: { ...frame, self: source, same } });
  return steps;
}

/** An amount, kept to what this kind of effect accepts. */
export function amountFor(
  reading: BoardReading,
  type: string,
  amount: Amount,
  frame: Frame,
): number {
  const value = evaluate(reading, amount, frame);
  return effectNamed(reading.rulebook, type).amount === "signed" ? value : Math.max(0, value);
}

/** The cards or players that a target comes to. */
function pickTargets(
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

/** A card that a chooser is offered. */
interface Option {
  value: number | string;
  label: string;
  known: Known;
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
