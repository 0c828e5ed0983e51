import { one } from "facedown";
import { claim, isClaimed, read, resolve, sendCard } from "facedown/kits/abilities";
import { draw } from "../../schema/dynasty/effects/draw.ts";
import { gain } from "../../schema/dynasty/effects/gain.ts";
import { type Card, cardIn, forSeat, ids, inPlay, priceOf, stat, zoneOf } from "./duel.ts";
import type { PhaseRules } from "./phase.ts";
import { clearProvince, provinceCard } from "./provinces.ts";
import { closePhase } from "./steps/clean-up.ts";
import { fetchLegacy, search } from "./steps/fetch.ts";
import { handLimit } from "./steps/hand-limit.ts";
import { buy, means } from "./steps/pay.ts";
import { newcomer, recruit } from "./steps/recruit.ts";
import { passTurn } from "./turn.ts";

const provincesOf = (cards: Card[]) => one(cards.map(({ x }) => x).sort());

/** The active seat recruits and discards until it passes, which ends its turn. */
export const dynastyPhase: PhaseRules = {
  offers(position, seat) {
    const { flags } = position.state.board;
    const reading = read(position);
    const gold = means(position, reading, seat);
    const faceUp = zoneOf(position, "provinces", seat).cards.filter((card) => card.faceUp);
    const affordable = faceUp.filter((card) => priceOf(position, reading, card) <= gold);
    const newcomers = ids(inPlay(position, seat)).filter((id) => isClaimed(flags, newcomer(id)));
    return {
      pass: true,
      recruit: { province: provincesOf(affordable) },
      discard: { province: provincesOf(faceUp) },
      proclaim: !isClaimed(flags, "proclaim") && { card: one(newcomers) },
      // Offered whether or not it can succeed: that depends on hidden cards.
      legacy: !isClaimed(flags, "legacy") && {
        card: one(ids(zoneOf(position, "hand", seat).cards)),
      },
    };
  },
  moves: {
    recruit(duel, seat, { province }) {
      const card = provinceCard(duel, seat, province);
      if (!card) throw new Error(`Province ${province} holds nothing to recruit`);
      const buys = forSeat(duel, seat, recruit, { params: { province } });
      buy(duel, seat, priceOf(duel, read(duel), card), { card: card.face.card, buys });
    },
    discard(duel, seat, { province }) {
      const cards = [clearProvince(duel, seat, province) ?? []].flat();
      duel.emit("discarded", { seat, cards, province });
      resolve(duel);
    },
    proclaim(duel, seat, { card }) {
      claim(duel.state.board.flags, "proclaim", "turn");
      duel.emit("proclaimed", { seat, card: cardIn(inPlay(duel, seat), card).face.card });
      resolve(duel, forSeat(duel, seat, gain, { amount: stat(read(duel), card, "honor") }));
    },
    legacy(duel, seat, { card }) {
      claim(duel.state.board.flags, "legacy", "turn");
      const banished = cardIn(zoneOf(duel, "hand", seat).cards, card).face.card;
      sendCard(duel, card, "banish pile");
      const places = search(duel, seat).map(({ place }) => place);
      const found = duel.reveal(duel.reveal(places, seat).length > 0);
      duel.emit("searched", { seat, banished, found });
      // The checks come before the step, so a seat that has lost is asked nothing.
      if (!found) duel.state.loser = seat;
      resolve(duel, forSeat(duel, seat, fetchLegacy));
    },
    pass: (duel, seat) =>
      closePhase(duel, forSeat(duel, seat, draw, { amount: 1 }), forSeat(duel, seat, handLimit)),
  },
  exit: passTurn,
  next: "action",
};
