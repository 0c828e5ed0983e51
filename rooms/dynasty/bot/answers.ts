import type { MoveOf } from "facedown";
import type { Dynasty } from "../../../schema/dynasty.ts";
import { best, type Outlook } from "./outlook.ts";

/** How good a target is. The prompt is the effect's rules text, which says what will be done to it. */
function appeal({ view, me, cards }: Outlook, value: number | string): number {
  const { prompt = "", labels = {} } = view.question ?? {};
  const card = view.battlefield[value];
  if (!card) return cards.cards.get(labels[value] ?? "")?.stats.cost ?? 0;
  if (card.seat === me.seat && /\bdestroy\b/.test(prompt)) return -card.cost;
  const [, damage, times = 1] = /deal (\d+) damage(?:.*, (\d+) times)?/.exec(prompt) ?? [];
  if (damage === undefined) return card.force + (card.bowed ? 0 : 10);
  return card.cost + (card.health - card.wounds <= Number(damage) * Number(times) ? 100 : 0);
}

/** Answers the pending question, or gives nothing if it has no opinion on it. */
export function chooseAnswer(outlook: Outlook): MoveOf<Dynasty> | undefined {
  const { view, me, offers, offered } = outlook;
  if (view.payment) {
    const owed = view.payment.price - view.payment.covered;
    const producers = me.inPlay.filter(({ id }) => offered("produce", "card").includes(id));
    const pick = best(producers, ({ gold }) => (gold === owed ? 100 : gold < owed ? gold : -gold));
    return pick && { name: "produce", args: { card: pick.id } };
  }
  const [found] = offered<string>("fetch", "found");
  const province = best(offered("fetch", "province"), (at) => me.provinces[at]?.card?.cost ?? 100);
  if (found && province !== undefined) return { name: "fetch", args: { found, province } };
  const choice = offers.find(({ name }) => name === "choose")?.args.cards;
  if (choice?.kind !== "some") return undefined;
  const ranked = offered<number | string>("choose", "cards").toSorted(
    (a, b) => appeal(outlook, b) - appeal(outlook, a),
  );
  return { name: "choose", args: { cards: ranked.slice(0, choice.min) } };
}
