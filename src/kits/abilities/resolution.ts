import type { CardGame, Play } from "./board.ts";
import type { Amount, EffectData, Period } from "./card-data.ts";
import type { ChainStep } from "./chain.ts";
import { action, type Deed } from "./effect.ts";
import { claim } from "./flags.ts";
import type { Answer, Question } from "./questions.ts";
import { type BoardReading, evaluate, type Frame, holds, know } from "./reading.ts";
import { effectNamed } from "./rulebook.ts";
import { DEFAULT_BUDGET } from "./run-chain.ts";
import { read } from "./standing.ts";
import { askTargets, pickTargets } from "./targets.ts";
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

/** What the next effect must ask, if anything. */
export function askNext(
  game: CardGame,
  { effects: [next], frame }: Resolution,
): Question | undefined {
  if (!next || typeof next.to === "string" || next.to.pick !== "chosen") return undefined;
  const reading = read(game);
  if (!holds(reading, next.if, frame)) return undefined;
  const prompt = `${frame.self.card}: ${effectsText(game.rulebook, [next])}.`;
  return askTargets(reading, next.to, frame.self, prompt);
}

/** Turns the next effect into actions, one for each target and all at once, with the rest to follow. */
export function resolveNext(play: Play, current: Resolution, answer?: Answer): ChainStep<Deed>[] {
  const {
    effects: [next, ...rest],
    frame,
    once,
  } = current;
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
