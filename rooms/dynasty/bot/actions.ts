import type { MoveOf } from "facedown";
import type { Ability } from "facedown/kits/abilities";
import { HAND_LIMIT, LOSING_HONOR } from "../../../schema/dynasty/numbers.ts";
import type { Dynasty } from "../../../schema/dynasty.ts";
import { best, type Outlook, type Seen, total } from "./outlook.ts";

type EffectData = Extract<Ability, { type: "action" }>["effects"][number];

/** Roughly what an effect is worth now, in gold. It goes by the data, and knows no card by name. */
function worth({ me, foe, view }: Outlook, effect: EffectData): number {
  const { to } = effect;
  const amount = typeof effect.amount === "number" ? effect.amount : me.personalities.length;
  const side = typeof to === "string" ? undefined : to.side;
  const all = typeof to !== "string" && to.pick === "all";
  const myTurn = view.active === me.seat;
  const [attacker, defender] = myTurn ? [me, foe] : [foe, me];
  const army = total(attacker.ready, "force");
  const battleLikely = army + (myTurn ? 3 : 0) > defender.strength;
  const kills = (cards: Seen[]) =>
    cards.filter(({ health, wounds }) => health - wounds <= amount).map(({ cost }) => cost);
  const sum = (costs: number[]) => costs.reduce((a, b) => a + b, 0);
  switch (effect.do) {
    case "gain":
      return to === "you" ? amount : -amount;
    case "lose":
      if (to !== "you") return amount;
      return me.honor - amount <= LOSING_HONOR + 5 ? -100 : -amount;
    case "draw":
      return me.fateCount > 0 && me.handCount < HAND_LIMIT ? amount : 0;
    case "damage":
      if (!all) return Math.max(0, ...kills(foe.personalities));
      return sum(kills(foe.personalities)) - (side ? 0 : sum(kills(me.personalities)));
    case "destroy":
      return side === "enemy" ? 5 : 2 - (me.personalities.at(-1)?.cost ?? 0);
    case "straighten":
      return battleLikely && me.personalities.some(({ bowed }) => bowed) ? 3 : 0;
    case "bow":
      return battleLikely ? 3 : 0;
    case "modify":
      if (effect.stat === "strength") return battleLikely && !myTurn ? 3 : 0;
      return battleLikely && (side === "enemy" ? foe : me).ready.length > 0 ? 3 : 0;
    default:
      return 3;
  }
}

/** The best thing to do in the Action phase, if anything is better than passing. */
export function chooseAction(outlook: Outlook): MoveOf<Dynasty> | undefined {
  const { me, foe, view, offers, offered, printed } = outlook;
  // Gold spent on one's own turn is missing from the Dynasty phase.
  const goldValue = view.active === me.seat ? (total(me.inPlay, "gold") < 10 ? 1.5 : 0.7) : 0;
  const profit = (card: Seen | undefined, index: number, inHand: boolean) => {
    const ability = card && printed(card).abilities[index];
    if (!card || ability?.type !== "action") return 0;
    const gold = inHand
      ? card.cost
      : (ability.cost?.gold ?? 0) + (ability.cost?.bow ? card.gold : 0);
    return ability.effects.reduce((sum, effect) => sum + worth(outlook, effect), -gold * goldValue);
  };
  const options: { move: MoveOf<Dynasty>; profit: number }[] = [];
  for (const held of me.hand.filter(({ id }) => offered("play", "card").includes(id))) {
    options.push({
      move: { name: "play", args: { card: held.id } },
      profit: profit(held, 0, true),
    });
  }
  for (const { name, args } of offers) {
    if (name !== "use" || args.card?.kind !== "one" || args.ability?.kind !== "one") continue;
    const card = Number(args.card.of[0]);
    for (const ability of args.ability.of.map(Number)) {
      const move = { name, args: { card, ability } } as const;
      options.push({ move, profit: profit(view.battlefield[card], ability, false) });
    }
  }
  const threatened = total(foe.personalities, "force") > me.strength;
  const envoy = me.ready.at(-1);
  if (envoy && offered("lobby", "card").length > 0 && view.active !== me.seat) {
    const move = { name: "lobby", args: { card: envoy.id } } as const;
    options.push({ move, profit: !threatened || envoy.force < (foe.ready[0]?.force ?? 0) ? 1 : 0 });
  }
  if (offers.some(({ name }) => name === "consult") && !threatened && me.handCount < HAND_LIMIT) {
    options.push({ move: { name: "consult", args: {} }, profit: 1 });
  }
  const top = best(options, (option) => option.profit);
  return top && top.profit > 0 ? top.move : undefined;
}
