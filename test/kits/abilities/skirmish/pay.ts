import {
  type Answer,
  addCounter,
  type CardGame,
  cardsInPlay,
  type Deed,
  type Effect,
  gain,
  know,
  playerAt,
  read,
  seatOf,
  spend,
} from "facedown/kits/abilities";

const tapped = (answers: readonly Answer[]) =>
  answers.flatMap(({ args }) => (args.card ? Number(args.card) : []));
const yieldOf = (game: CardGame, id: number) => know(read(game), id)?.stats.gold ?? 0;

/** Asks for producers until a price is met. Nothing changes before then, so it can be cancelled. */
export const pay: Effect<{ buys: Deed[] }> = {
  name: "pay",
  on: "player",
  ask(game, { target, amount }, answers) {
    const seat = seatOf(game, target) ?? 0;
    const made = tapped(answers).reduce((sum, id) => sum + yieldOf(game, id), 0);
    const owed = amount - made - (playerAt(game, seat).pool.gold ?? 0);
    if (owed <= 0 || answers.at(-1)?.name === "cancel") return undefined;
    const of = cardsInPlay(game)
      .filter(({ face }) => face.seat === seat && !face.counters.tapped)
      .map(({ id }) => id)
      .filter((id) => yieldOf(game, id) > 0 && !tapped(answers).includes(id));
    const tap = { name: "tap", args: { card: { kind: "one" as const, of } } };
    return {
      seat,
      prompt: `Pay ${owed} more.`,
      offers: [...(of.length > 0 ? [tap] : []), { name: "cancel", args: {} }],
    };
  },
  perform(play, { target, amount, params }, answers) {
    if (answers.at(-1)?.name === "cancel") return [];
    const { pool } = playerAt(play, seatOf(play, target) ?? 0);
    for (const id of tapped(answers)) {
      gain(pool, { gold: yieldOf(play, id) });
      addCounter(play, id, "tapped", 1);
    }
    return spend(pool, { gold: amount }) ? params.buys : [];
  },
};
