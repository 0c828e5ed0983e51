import { action, type Effect, playerAt, read } from "facedown/kits/abilities";
import { gain } from "../../../schema/dynasty/effects/gain.ts";
import { BATTLE_HONOR } from "../../../schema/dynasty/numbers.ts";
import { type Card, type Duel, forSeat, inPlay, names, seatAt, seatFor, stat } from "../duel.ts";
import { clearProvince } from "../provinces.ts";

/** Fights the battle at one of a seat's provinces, if any attacker is still there. */
export const battle: Effect<{ province: number }> = {
  name: "battle",
  on: "player",
  perform(duel: Duel, deed) {
    const { province } = deed.params;
    const seat = seatFor(duel, deed);
    const army = (side: number, counter: string) =>
      inPlay(duel, side).filter(({ face }) => face.counters[counter] === province + 1);
    const attackers = army(1 - seat, "attacking");
    const defenders = army(seat, "defending");
    if (attackers.length === 0) return [];

    const reading = read(duel);
    const force = (cards: Card[]) =>
      cards.reduce((sum, { id }) => sum + stat(reading, id, "force"), 0);
    const [attack, defence] = [force(attackers), force(defenders)];
    const strength = stat(reading, playerAt(duel, seat).id, "strength");
    const lostAttackers = defenders.length > 0 && defence >= attack ? attackers : [];
    const lostDefenders = attack >= defence ? defenders : [];
    const lost = [...lostAttackers, ...lostDefenders];
    const fell = attack > defence + strength;
    if (fell) {
      clearProvince(duel, seat, province);
      seatAt(duel, seat).provinces[province] = { fallen: true };
    }
    const destroyed = names(lost);
    duel.emit("battle", { seat, province, attack, defence, strength, destroyed, fell });

    const reward = (side: number, { length }: Card[]) =>
      length > 0 ? [forSeat(duel, side, gain, { amount: BATTLE_HONOR * length })] : [];
    return [
      lost.map(({ id }) => action("destroy", id)),
      ...reward(1 - seat, lostDefenders),
      ...reward(seat, lostAttackers),
    ];
  },
};
