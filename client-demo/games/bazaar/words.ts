import type { EventOf } from "facedown";
import { GOODS, type Goods } from "../../../schema/bazaar/goods.ts";
import type { Bazaar } from "../../../schema/bazaar.ts";
import type { MoveWords } from "../../page.ts";
import { counted } from "../../pieces/words.ts";

const list = (parts: string[]) => new Intl.ListFormat("en-GB").format(parts);

/** Such as "2 silk and 1 tea". */
export const goodsText = (goods: Goods): string =>
  list(GOODS.filter((good) => goods[good]).map((good) => `${goods[good]} ${good}`));

const drawnText = (drawn: readonly string[]) =>
  goodsText(
    Object.fromEntries(GOODS.map((good) => [good, drawn.filter((it) => it === good).length])),
  );

/** An event as a line of the log. */
export function describe(event: EventOf<Bazaar>, names: readonly string[]): string | undefined {
  const who = "seat" in event && names[event.seat];
  switch (event.type) {
    case "drew":
      return `${who} draws ${event.goods ? drawnText(event.goods) : counted(event.count, "good")}.`;
    case "proposed":
      return `${who} offers ${goodsText(event.give)} for ${goodsText(event.want)}.`;
    case "accepted":
      return `${who} accepts.`;
    case "countered":
      return `${who} counters with ${goodsText(event.give)} for ${goodsText(event.want)}.`;
    case "declined":
      return `${who} declines.`;
    case "traded":
      return `${who} trades ${goodsText(event.gave)} to ${names[event.partner]} for ${goodsText(event.got)}.`;
    case "noDeal":
      return `${who} makes no deal.`;
    case "stole":
      return `${who} steals ${event.good ?? "something"} from ${names[event.victim]}.`;
    case "roundOver":
      return `Day ${event.round} is over.`;
    default:
      return undefined;
  }
}

/** The moves, as their buttons have them. */
export const moveWords: MoveWords<Bazaar> = {
  titles: { steal: "Steal from", done: "End turn", trade: "Trade with", withdraw: "No deal" },
  move({ name, args }) {
    if (name !== "propose" && name !== "counter") return undefined;
    const verb = name === "propose" ? "Propose" : "Counter with";
    return `${verb} ${goodsText(args.give)} for ${goodsText(args.want)}`;
  },
};
