import { one, type Plain } from "facedown";
import {
  type Action,
  type Answer,
  type BoardReading,
  canSpend,
  type Effect,
  gain,
  playerAt,
  type Question,
  read,
  resolve,
  spend,
} from "facedown/kits/abilities";
import type { Payment } from "../../../schema/dynasty/state.ts";
import {
  type Card,
  cardIn,
  type Duel,
  forSeat,
  ids,
  inPlay,
  names,
  type Position,
  seatFor,
  stat,
} from "../duel.ts";

/** What a payment is for. */
export interface Purchase {
  /** The name of the card. */
  card: string;
  buys: Action;
  /** A card that is bowed as part of the cost, and so can make no gold for it. */
  bows?: number;
}

function producers(position: Position, reading: BoardReading, seat: number): Card[] {
  return inPlay(position, seat).filter(
    ({ id, face }) => !face.counters.bowed && stat(reading, id, "gold") > 0,
  );
}

function poolWith(reading: BoardReading, seat: number, bowed: readonly number[]): number {
  const pool = playerAt(reading, seat).pool.gold ?? 0;
  return bowed.reduce((sum, id) => sum + stat(reading, id, "gold"), pool);
}

const picked = (answers: readonly Answer[]) => answers.map(({ args }) => Number(args.card));
const cancelled = (answers: readonly Answer[]) => answers.at(-1)?.name === "cancel";

/** The most that a seat could pay now. */
export function means(position: Position, reading: BoardReading, seat: number): number {
  return poolWith(reading, seat, ids(producers(position, reading, seat)));
}

/** The payment that a question is part of, if it is. */
export function paymentIn(
  question: (Question & { payment?: Plain<Payment> }) | null,
): Plain<Payment> | undefined {
  return question?.payment && { ...question.payment, producers: [...question.payment.producers] };
}

/** Asks for producers until the price is met. Nothing changes before then, so it can be cancelled. */
export const pay: Effect<Purchase> = {
  name: "pay",
  on: "player",
  ask(position: Position, deed, answers) {
    if (cancelled(answers)) return undefined;
    const { card, bows } = deed.params;
    const seat = seatFor(position, deed);
    const reading = read(position);
    const taken = picked(answers);
    const covered = poolWith(reading, seat, taken);
    if (covered >= deed.amount) return undefined;
    const left = producers(position, reading, seat).filter(
      ({ id }) => id !== bows && !taken.includes(id),
    );
    const label = ({ id, face }: Card) => [id, `${face.card}: ${stat(reading, id, "gold")} gold`];
    return {
      seat,
      prompt: `Bow a card to pay for ${card}: ${deed.amount - covered} gold to go.`,
      offers: [
        { name: "produce", args: { card: one(ids(left)) } },
        { name: "cancel", args: {} as Record<string, never> },
      ],
      labels: Object.fromEntries(left.map(label)),
      payment: { card, price: deed.amount, covered, producers: taken },
    };
  },
  perform(duel: Duel, deed, answers) {
    const { amount: price, params } = deed;
    const seat = seatFor(duel, deed);
    if (cancelled(answers)) {
      duel.emit("cancelled", { seat, card: params.card });
      return [];
    }
    const { pool } = playerAt(duel, seat);
    const reading = read(duel);
    const mine = inPlay(duel, seat);
    const bowed = picked(answers).map((id) => cardIn(mine, id));
    for (const { id } of bowed) gain(pool, { gold: stat(reading, id, "gold") });
    if (!spend(pool, { gold: price })) throw new Error(`The payment for ${params.card} fell short`);
    for (const { face } of bowed) face.counters.bowed = 1;
    if (params.bows !== undefined) cardIn(mine, params.bows).face.counters.bowed = 1;
    if (price > 0)
      duel.emit("paid", { seat, price, producers: names(bowed), left: pool.gold ?? 0 });
    return [params.buys];
  },
};

/** Starts a payment. The card is named first, since the picks that follow would hint at it. */
export function buy(duel: Duel, seat: number, price: number, purchase: Purchase): void {
  const card = duel.reveal(purchase.card);
  if (!canSpend(playerAt(duel, seat).pool, { gold: price })) {
    duel.emit("announced", { seat, card, price });
  }
  resolve(duel, forSeat(duel, seat, pay, { amount: price, params: purchase }));
}
