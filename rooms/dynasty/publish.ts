import { type Plain, plain } from "facedown";
import { type BoardReading, explainStat, know, playerAt, read } from "facedown/kits/abilities";
import { Card as CardState, type Modifier } from "../../schema/dynasty/state.ts";
import {
  type Card,
  type Duel,
  honorOf,
  names,
  type Position,
  priceOf,
  stat,
  surcharge,
  zoneOf,
} from "./duel.ts";
import { provinceCard } from "./provinces.ts";
import { paymentIn } from "./steps/pay.ts";

/** Copies what may be seen out of the board, into the fields that are sent. */
export function publish(position: Position): void {
  const { state } = position;
  const reading = read(position);
  const show = (card: Card) => shown(position, reading, card);
  for (const player of state.seats) {
    const { id, pool } = playerAt(position, player.seat);
    const cardsIn = (zone: string) => zoneOf(position, zone, player.seat).cards;
    player.honor = honorOf(reading, player.seat);
    player.gold = pool.gold ?? 0;
    player.strength = stat(reading, id, "strength");
    player.modifiers = modifiersOf(reading, id);
    player.provinces.forEach((province, at) => {
      const card = provinceCard(position, player.seat, at);
      province.card = card && show(card);
    });
    player.hand = cardsIn("hand").map(show);
    player.handCount = player.hand.length;
    player.dynastyCount = cardsIn("dynasty deck").length;
    player.fateCount = cardsIn("fate deck").length;
    player.discards = names(cardsIn("discard pile"));
    player.banished = names(cardsIn("banish pile"));
  }
  state.battlefield = {};
  for (const card of zoneOf(position, "battlefield").cards) state.battlefield[card.id] = show(card);
  const asked = state.over ? null : state.board.chain.pending;
  state.question = asked
    ? { seat: asked.seat, prompt: asked.prompt, labels: { ...asked.labels } }
    : undefined;
  state.payment = paymentIn(asked);
}

/** States who is entitled to which faces. It goes by the zones, not by what `publish` wrote. */
export function revealFaces(duel: Duel): void {
  const open = [zoneOf(duel, "battlefield").cards];
  for (const { seat } of duel.players) {
    duel.reveal(names(zoneOf(duel, "hand", seat).cards), seat);
    open.push(
      zoneOf(duel, "provinces", seat).cards.filter(({ faceUp }) => faceUp),
      zoneOf(duel, "discard pile", seat).cards,
      zoneOf(duel, "banish pile", seat).cards,
    );
  }
  duel.reveal(open.map(names));
}

function shown(position: Position, reading: BoardReading, card: Card): Plain<CardState> {
  const { id, face } = card;
  if (!card.faceUp) return plain(CardState, { id, seat: face.seat });
  const { wounds = 0, bowed, attacking, defending } = face.counters;
  const { force = 0, health = 0, honor = 0, gold = 0 } = know(reading, id)?.stats ?? {};
  const cost = priceOf(position, reading, card);
  const modifiers = modifiersOf(reading, id);
  const amount = surcharge(position, card);
  if (amount > 0) {
    modifiers.push({ stat: "cost", layer: "add", amount, source: "another clan", value: cost });
  }
  return {
    id,
    name: face.card,
    seat: face.seat,
    cost,
    force: Math.max(0, force),
    health,
    honor: Math.max(0, honor),
    gold: Math.max(0, gold),
    wounds,
    bowed: Boolean(bowed),
    assigned: (attacking || defending || 0) - 1,
    modifiers,
  };
}

function modifiersOf(reading: BoardReading, id: number): Plain<Modifier>[] {
  const rules = reading.modifiers.about(id as Card["id"]);
  if (rules.length === 0) return [];
  return [...new Set(rules.map(({ property }) => property))].flatMap(
    (name) => explainStat(reading, id, name)?.steps.map((step) => ({ stat: name, ...step })) ?? [],
  );
}
