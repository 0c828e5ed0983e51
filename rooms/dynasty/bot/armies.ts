import type { MoveOf } from "facedown";
import type { Dynasty } from "../../../schema/dynasty.ts";
import { best, type Outlook, type Seen, total } from "./outlook.ts";

/** The first few cards whose force is above a number, or none if all of them fall short. */
function enough(cards: readonly Seen[], toBeat: number): Seen[] {
  const count = cards.findIndex((_, at) => total(cards.slice(0, at + 1), "force") > toBeat);
  return cards.slice(0, count + 1);
}

const assignment = (name: "attack" | "defend", army: Seen[], province: number) =>
  army.length > 0 ? { name, args: { cards: army.map(({ id }) => id), province } } : undefined;

/** Attacks where the whole defence could not win, unless that leaves the last province open. */
export function chooseAttack({ me, foe, view, offered }: Outlook): MoveOf<Dynasty> | undefined {
  const province = offered("attack", "province").find((at) =>
    me.personalities.every(({ assigned }) => assigned !== at),
  );
  const exposed = me.standing === 1 && total(foe.personalities, "force") > me.strength;
  if (province === undefined || (exposed && foe.standing > 1)) return undefined;
  const defence = total(foe.ready, "force");
  const repelled = view.favor === foe.seat ? (me.ready[0]?.force ?? 0) : 0;
  const sure = enough(me.ready, defence + foe.strength + repelled);
  if (sure.length > 0) return assignment("attack", sure, province);
  const safe = total(me.ready, "force") > Math.max(defence + repelled, foe.strength);
  return safe ? assignment("attack", me.ready, province) : undefined;
}

/** Defends where it can win, and gives up a few cards where that saves a province. */
export function chooseDefence({ me, foe, offered }: Outlook): MoveOf<Dynasty> | undefined {
  const attackers = foe.personalities.filter(({ assigned }) => assigned >= 0);
  const strongest = best(attackers, ({ force }) => force);
  if (strongest && offered("repel", "card").length > 0) {
    return { name: "repel", args: { card: strongest.id } };
  }
  for (const province of offered("defend", "province")) {
    if (me.personalities.some(({ assigned }) => assigned === province)) continue;
    const here = attackers.filter(({ assigned }) => assigned === province);
    const attack = total(here, "force");
    const winners = enough(me.ready, attack);
    if (winners.length > 0) return assignment("defend", winners, province);
    if (total(me.ready, "force") === attack) return assignment("defend", me.ready, province);
    if (attack <= me.strength) continue;
    const shield = enough(me.ready.toReversed(), attack - me.strength - 1);
    const worthIt = shield.length === 1 || me.standing <= 2;
    if (shield.length > 0 && worthIt) return assignment("defend", shield, province);
  }
  return undefined;
}
