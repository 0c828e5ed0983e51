import { some } from "facedown";
import { type Effect, sendCard } from "facedown/kits/abilities";
import { HAND_LIMIT } from "../../../schema/dynasty/numbers.ts";
import { type Duel, ids, names, type Position, seatFor, zoneOf } from "../duel.ts";

/** Has a seat discard down to the hand limit. */
export const handLimit: Effect = {
  name: "hand limit",
  on: "player",
  ask(position: Position, deed, answers) {
    const seat = seatFor(position, deed);
    const { cards } = zoneOf(position, "hand", seat);
    const extra = cards.length - HAND_LIMIT;
    if (extra <= 0 || answers.length > 0) return undefined;
    return {
      seat,
      prompt: `Discard down to ${HAND_LIMIT} cards.`,
      offers: [{ name: "choose", args: { cards: some(ids(cards), { min: extra, max: extra }) } }],
      labels: Object.fromEntries(cards.map(({ id, face }) => [id, face.card])),
    };
  },
  perform(duel: Duel, deed, [answer]) {
    if (!answer) return;
    const chosen = [answer.args.cards].flat();
    const gone = chosen.flatMap((id) => sendCard(duel, Number(id), "discard pile") ?? []);
    duel.emit("discarded", { seat: seatFor(duel, deed), cards: names(gone) });
  },
};
