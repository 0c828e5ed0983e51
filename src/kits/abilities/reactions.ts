import { findCard } from "../table/index.ts";
import { type CardGame, cardsInPlay, type Known } from "./board.ts";
import type { Condition, Watch } from "./card-data.ts";
import type { ExtraTimes, Replacement, Trigger } from "./chain.ts";
import type { Action, Deed } from "./effect.ts";
import { claim, isClaimed } from "./flags.ts";
import { type BoardReading, type Frame, frameOf, holds, know, matches } from "./reading.ts";
import { amountFor, resolution } from "./resolution.ts";
import { readLater, standing } from "./standing.ts";
import { abilityLine } from "./text.ts";

/** A card's trigger, with what an "extra time" needs to know about it. */
export interface CardTrigger extends Trigger<Deed> {
  event: string;
  self: Known;
}

type Event = Omit<Frame, "self" | "same"> & { type: string };
type Watcher = { ability: Watch & { if?: Condition }; self: Known; key: string };

/** The replacements in play that apply to an action. */
export function replacementsFor(game: CardGame, action: Action): Replacement<Deed>[] {
  const now = readLater(game);
  return standing(game, now, "replacement", ({ when }) => when === action.type).flatMap((found) => {
    const { ability, self, key } = found;
    const it = know(now(), action.target);
    const frame = it && frameFor(now(), found, eventOf(action, it));
    if (!frame) return [];
    const apply = (): Deed[] => {
      if (ability.oncePer) claim(game.state.board.flags, key, ability.oncePer);
      if (ability.effects) return [{ effects: ability.effects, frame }];
      if (ability.amount === undefined) return [];
      return [{ ...action, amount: amountFor(now(), action.type, ability.amount, frame) }];
    };
    return { key, text: abilityLine(game.rulebook, self, ability), chooser: it.seat, apply };
  });
}

/** The "extra time" abilities in play that could matter to an event. */
export function extraTimesIn(
  game: CardGame,
  actions: readonly Action[],
): ExtraTimes<CardTrigger>[] {
  const now = readLater(game);
  const events = ["enter", ...actions.map(({ type }) => type)];
  return standing(game, now, "extra", ({ when }) => !when || events.includes(when))
    .filter(({ ability, self }) => holds(now(), ability.if, frameOf(self)))
    .map(({ ability: { when, of, times }, self, name }) => ({
      source: name,
      times,
      covers: (trigger) =>
        (!when || when === trigger.event) && matches(game, of, self, trigger.self),
    }));
}

/**
 * Notes who is listening just before an event, and what they and its targets are like, so that
 * cards that leave play in it still react, and are seen as they were. Arrivals raise "enter".
 */
export function watchEvent(
  game: CardGame,
  actions: readonly Action[],
): (done: readonly Deed[]) => CardTrigger[] {
  const before = readLater(game);
  const present = new Map(cardsInPlay(game).map((card) => [card.id as number, card]));
  const listeners = standing(game, before, "trigger", ({ when }) =>
    actions.some(({ type }) => type === when),
  );
  const targets = actions
    .filter(({ type }) => listeners.some(({ ability }) => ability.when === type))
    .map((action) => ({
      action,
      was: know(before(), action.target),
      card: findCard(game.state.board.table, action.target)?.card,
    }));

  return (done) => {
    const after = readLater(game);
    const latest = (was: Known, card = present.get(was.id)): Known => {
      const now = know(after(), card?.id ?? was.id);
      if (!now || now.id === was.id || !present.has(was.id)) return now ?? was;
      return now.open && card ? { ...was, became: card.id } : was;
    };
    const events = targets.flatMap(({ action, was, card }) =>
      was && done.includes(action) ? eventOf(action, latest(was, card)) : [],
    );
    const arrivals = cardsInPlay(game).filter(({ id }) => !present.has(id));
    const greeters =
      arrivals.length > 0 ? standing(game, after, "trigger", ({ when }) => when === "enter") : [];
    for (const { id } of greeters.length > 0 ? arrivals : []) {
      events.push({ type: "enter", it: know(after(), id) ?? null, cause: null, amount: 0 });
    }
    return [...listeners, ...greeters].flatMap(({ ability, key, self: was }) => {
      const self = latest(was);
      const rank = { priority: ability.priority ?? 0, order: self.id };
      return events.flatMap((event) => {
        const frame = frameFor(after(), { ability, self, key }, event);
        if (!frame) return [];
        const text = abilityLine(game.rulebook, was, ability);
        return { action: resolution(ability, key, frame), text, ...rank, event: event.type, self };
      });
    });
  };
}

function eventOf({ type, source, amount }: Action, it: Known): Event {
  return { type, it, cause: source, amount };
}

/** The frame in which an ability reacts to an event, or nothing if it does not. */
function frameFor(
  reading: BoardReading,
  { ability, self, key }: Watcher,
  { type, it, cause, amount }: Event,
): Frame | undefined {
  const frame = { self, it, cause, amount, same: [] };
  const reacts =
    ability.when === type &&
    !isClaimed(reading.state.board.flags, key) &&
    it !== null &&
    matches(reading, ability.to, self, it) &&
    (!ability.by || (cause !== null && matches(reading, ability.by, self, cause))) &&
    holds(reading, ability.if, frame);
  return reacts ? frame : undefined;
}
