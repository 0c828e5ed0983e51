import { findCard, seesFace, type TableCard, type Zone } from "../table/index.ts";
import type { CardGame, Known, Piece, StatRule, TargetId } from "./board.ts";
import type {
  Amount,
  Bounds,
  CardData,
  Condition,
  Filter,
  Reference,
  Subject,
} from "./card-data.ts";
import type { RuleTable } from "./compile.ts";
import { applyLayers, type StatExplanation, storable } from "./layers.ts";
import { cardData, type Rulebook } from "./rulebook.ts";

/** The game at one moment, with the modifiers in force. Any change to the state outdates it. */
export interface BoardReading<Cost = unknown> extends CardGame {
  rulebook: Rulebook<unknown, Cost>;
  modifiers: RuleTable<StatRule>;
  /** The cards looked at so far, by id. */
  cards: Map<number, Known>;
}

/** What an ability's references mean, as last known. */
export interface Frame {
  self: Known;
  it: Known | null;
  cause: Known | null;
  amount: number;
  same: Known[];
}

type Stats = Known["stats"];

/** A card where it lies. */
export type Placed = { card: TableCard<Piece>; zone: Zone<Piece> };

/** The frame of an ability that reacts to no event. */
export function frameOf(self: Known): Frame {
  return { self, it: null, cause: null, amount: 0, same: [] };
}

/**
 * A copy of what is true now of a card or a player, or nothing if the id is stale. It answers for
 * hidden cards too, so check `seesFace` before you send the result.
 */
export function know(reading: BoardReading, id: number): Known | undefined {
  const seen = reading.cards.get(id);
  if (seen) return seen;
  const { players, table } = reading.state.board;
  const seat = players.findIndex((player) => player.id === id);
  const player = players[seat];
  if (player) {
    const base = baseStats(reading.rulebook, player.stats);
    const stats = modified(reading, player.id, base, player.counters);
    return { id: player.id, seat, card: null, zone: null, open: true, stats };
  }
  const placed = findCard(table, id);
  return placed && knowCard(reading, placed);
}

/** A copy of what is true now of a card. */
export function knowCard(reading: BoardReading, { card, zone }: Placed): Known {
  let known = reading.cards.get(card.id);
  if (!known) {
    const { card: name, seat, counters } = card.face;
    const base = printedStats(reading.rulebook, cardData(reading.rulebook, name));
    const stats = modified(reading, card.id, base, counters);
    const open = seesFace(null, card, zone);
    known = { id: card.id, seat, card: name, zone: zone.name, open, stats };
    reading.cards.set(card.id, known);
  }
  return known;
}

/**
 * A stat's base and each modifier with its source, or nothing if the id is stale. It answers for
 * hidden cards too, so check `seesFace` before you send the result.
 */
export function explainStat(
  reading: BoardReading,
  id: number,
  stat: string,
): StatExplanation | undefined {
  const known = know(reading, id);
  if (!known) return undefined;
  const holder =
    known.card === null
      ? reading.state.board.players[known.seat]
      : cardData(reading.rulebook, known.card);
  return applyLayers(holder?.stats[stat] ?? 0, reading.modifiers.about(known.id, stat));
}

/** The stats of each card with no modifier or counter. A copy is far quicker than a new object. */
const printed = new WeakMap<CardData, Stats>();

function printedStats(rulebook: Rulebook, data: CardData): Stats {
  let stats = printed.get(data);
  if (!stats) {
    stats = baseStats(rulebook, data.stats);
    printed.set(data, stats);
  }
  return { ...stats };
}

function baseStats(rulebook: Rulebook, base: Stats): Stats {
  const stats: Stats = {};
  for (const stat of rulebook.stats) stats[stat] = base[stat] ?? 0;
  for (const counter of rulebook.counters ?? []) stats[counter] = 0;
  return stats;
}

/** Writes the modifiers and counters that something has, which are few, over its base stats. */
function modified(reading: BoardReading, id: TargetId, stats: Stats, counters: Stats): Stats {
  const modifiers = reading.modifiers.about(id);
  if (modifiers.length > 0) {
    for (const stat of reading.rulebook.stats) {
      if (!modifiers.some(({ property }) => property === stat)) continue;
      stats[stat] = applyLayers(stats[stat] ?? 0, reading.modifiers.about(id, stat)).value;
    }
  }
  for (const counter in counters) {
    if (reading.rulebook.counters?.includes(counter)) stats[counter] = counters[counter] ?? 0;
  }
  return stats;
}

/** The cards on a filter's side and in its zone, whatever their faces. */
export function inScope({ rulebook, state }: CardGame, filter: Filter, self: Known): Placed[] {
  const found: Placed[] = [];
  for (const zone of state.board.table.zones) {
    if (filter.zone ? zone.name !== filter.zone : !rulebook.zones[zone.name]?.inPlay) continue;
    for (const card of zone.cards) {
      if (onSide(filter, card.id, card.face.seat, self)) found.push({ card, zone });
    }
  }
  return found;
}

/** Whether a filter asks anything about a card's face. */
export function readsFace(filter: Filter): boolean {
  return Boolean(filter.kind ?? filter.is ?? filter.with);
}

/** Whether a card or player is the one meant. A face that is not `seen` passes no test of faces. */
export function matches(
  game: CardGame,
  subject: Subject,
  self: Known,
  known: Known,
  seen = known.open,
): boolean {
  if (subject === "self") return known.id === self.id;
  if (typeof subject === "string") {
    return known.card === null && (known.seat === self.seat) === (subject === "you");
  }
  if (known.card === null || !onSide(subject, known.id, known.seat, self)) return false;
  if (subject.zone && subject.zone !== known.zone) return false;
  if (!seen) return !readsFace(subject);
  const { kinds, traits } = game.rulebook;
  const data = cardData(game.rulebook, known.card);
  return (
    (!subject.kind || Boolean(kinds?.[subject.kind]?.(known, data))) &&
    (!subject.is || subject.is.every((trait) => traits?.[trait]?.(known, data))) &&
    (!subject.with ||
      Object.entries(subject.with).every(([stat, bounds]) =>
        within(known.stats[stat] ?? 0, bounds),
      ))
  );
}

/** The cards that pass a filter, going by what everyone can see, or with `seen` by every face. */
export function passing(reading: BoardReading, filter: Filter, self: Known, seen?: true): Known[] {
  return inScope(reading, filter, self)
    .map((placed) => knowCard(reading, placed))
    .filter((known) => matches(reading, filter, self, known, seen));
}

/** What a reference points at: as it is now, or as last known if it has gone. */
export function referents(reading: BoardReading, reference: Reference, frame: Frame): Known[] {
  if (reference === "you" || reference === "opponent") {
    return reading.state.board.players
      .filter((_, seat) => (seat === frame.self.seat) === (reference === "you"))
      .flatMap((player) => know(reading, player.id) ?? []);
  }
  return [frame[reference] ?? []].flat().map((known) => know(reading, known.id) ?? known);
}

const OPERATIONS = {
  sum: (a: number, b: number) => a + b,
  difference: (a: number, b: number) => a - b,
  product: (a: number, b: number) => a * b,
  min: (a: number, b: number) => Math.min(a, b),
  max: (a: number, b: number) => Math.max(a, b),
};

/** The value of an amount. */
export function evaluate(reading: BoardReading, amount: Amount, frame: Frame): number {
  if (typeof amount === "number") return amount;
  if (amount === "event") return frame.amount;
  if ("count" in amount) return passing(reading, amount.count, frame.self).length;
  if ("stat" in amount) {
    const values = referents(reading, amount.of, frame).map(({ stats }) => stats[amount.stat] ?? 0);
    return values.reduce(OPERATIONS.sum, 0);
  }
  const parts = amount.of.map((part) => evaluate(reading, part, frame));
  return storable(parts.reduce(OPERATIONS[amount.op]));
}

/** Whether a condition holds. No condition always does. */
export function holds(
  reading: BoardReading,
  condition: Condition | undefined,
  frame: Frame,
): boolean {
  if (!condition) return true;
  if ("all" in condition) return condition.all.every((part) => holds(reading, part, frame));
  if ("any" in condition) return condition.any.some((part) => holds(reading, part, frame));
  return within(evaluate(reading, condition.amount, frame), condition);
}

function onSide({ side, other }: Filter, id: number, seat: number, self: Known): boolean {
  return !(other && id === self.id) && (!side || (seat === self.seat) === (side === "friendly"));
}

function within(value: number, { atLeast = -Infinity, atMost = Infinity }: Bounds): boolean {
  return value >= atLeast && value <= atMost;
}
