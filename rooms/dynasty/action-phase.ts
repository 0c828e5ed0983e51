import { one } from "facedown";
import {
  type BoardReading,
  cardData,
  claim,
  isClaimed,
  read,
  resolve,
  usableAbilities,
} from "facedown/kits/abilities";
import type { Cost } from "../../schema/dynasty/card-rules.ts";
import { draw } from "../../schema/dynasty/effects/draw.ts";
import { NONE } from "../../schema/dynasty/numbers.ts";
import {
  type Card,
  cardIn,
  type Duel,
  forSeat,
  honorOf,
  ids,
  inPlay,
  type Position,
  priceOf,
  ready,
  stat,
  zoneOf,
} from "./duel.ts";
import type { PhaseRules } from "./phase.ts";
import { closePhase } from "./steps/clean-up.ts";
import { buy, means } from "./steps/pay.ts";
import { acted, type Paid, performAction } from "./steps/perform-action.ts";
import { beginTurn } from "./turn.ts";

/**
 * The abilities of a card that its seat could pay for and use now, each with what it costs. `gold`
 * is the most that the seat could pay.
 */
function affordable(
  position: Position,
  reading: BoardReading<Cost>,
  card: Card,
  from: Paid["from"],
  gold: number,
) {
  const { id, face } = card;
  const { type, abilities } = cardData(position.rulebook, face.card);
  if ((type === "strategy") !== (from === "hand")) return [];
  if (!abilities.some((ability) => ability.type === "action")) return [];
  const cardPrice = from === "hand" ? priceOf(position, reading, card) : undefined;
  if (cardPrice !== undefined && cardPrice > gold) return [];
  return usableAbilities(reading, id).flatMap(({ index, cost, step }) => {
    const price = cardPrice ?? cost?.gold ?? 0;
    const bows = cost?.bow ? id : undefined;
    if (cost?.bow && face.counters.bowed) return [];
    // A card that bows as part of the cost makes no gold for it.
    const left = cost?.bow ? gold - stat(reading, id, "gold") : gold;
    return price <= left ? { index, step, price, bows } : [];
  });
}

function begin(duel: Duel, seat: number, id: number, from: Paid["from"], ability = 0): void {
  const card = cardIn(zoneOf(duel, from, seat).cards, id);
  const reading = read(duel);
  const usable = affordable(duel, reading, card, from, means(duel, reading, seat));
  const chosen = usable.find(({ index }) => index === ability);
  if (!chosen) throw new Error(`${card.face.card} has no such ability on offer`);
  const params: Paid = { id, card: card.face.card, from, ability: chosen.step };
  const buys = forSeat(duel, seat, performAction, { params });
  buy(duel, seat, chosen.price, { card: params.card, buys, bows: chosen.bows });
}

/** The seats act in turn until both pass in a row. Each is asked even with nothing to play. */
export const actionPhase: PhaseRules = {
  enter: beginTurn,
  offers(position, seat) {
    const { favor, board } = position.state;
    const reading = read(position);
    const gold = means(position, reading, seat);
    const playable = zoneOf(position, "hand", seat).cards.filter(
      (card) => affordable(position, reading, card, "hand", gold).length > 0,
    );
    const mayLobby =
      favor !== seat &&
      !isClaimed(board.flags, "lobby") &&
      honorOf(reading, seat) > honorOf(reading, 1 - seat);
    return {
      pass: true,
      play: { card: one(ids(playable)) },
      use: inPlay(position, seat).flatMap((card) => {
        const usable = affordable(position, reading, card, "battlefield", gold).map(
          ({ index }) => index,
        );
        return usable.length > 0 ? { card: one<number>([card.id]), ability: one(usable) } : [];
      }),
      lobby: mayLobby && { card: one(ids(ready(position, seat))) },
      consult: favor === seat && zoneOf(position, "fate deck", seat).cards.length > 0,
    };
  },
  moves: {
    pass(duel, seat) {
      duel.emit("passed", { seat });
      duel.state.priority = 1 - seat;
      if (++duel.state.passes === 2) closePhase(duel);
    },
    play: (duel, seat, { card }) => begin(duel, seat, card, "hand"),
    use: (duel, seat, { card, ability }) => begin(duel, seat, card, "battlefield", ability),
    lobby(duel, seat, { card }) {
      const { face } = cardIn(inPlay(duel, seat), card);
      face.counters.bowed = 1;
      claim(duel.state.board.flags, "lobby", "turn");
      duel.state.favor = seat;
      duel.emit("lobbied", { seat, card: face.card });
      acted(duel, seat);
      resolve(duel);
    },
    consult(duel, seat) {
      duel.state.favor = NONE;
      duel.emit("favorSpent", { seat });
      acted(duel, seat);
      resolve(duel, forSeat(duel, seat, draw, { amount: 1 }));
    },
  },
  next: "attack",
};
