import type { Bot } from "facedown";
import type { Holdem } from "../../schema/holdem.ts";
import { isBeaten } from "./beaten.ts";
import { decide } from "./strategy.ts";

const STEPS = 2 ** 30;

/** Bets by the strength of its own cards and the price, and mucks only a hand that cannot win. */
export const bot: Bot<Holdem> = ({ seat, view, offers, rules }, chance) => {
  const player = view.seats[seat];
  if (!player) throw new RangeError(`There is no seat ${seat}`);
  if (view.phase === "blinds") return { name: "postBlind" };
  if (view.phase === "showdown") return { name: isBeaten(view, player) ? "muck" : "show" };

  const to = offers.find(({ name }) => name === "raise")?.args.to;
  const spot = {
    hole: player.hand,
    board: view.board,
    pot: view.pot,
    bet: player.bet,
    toCall: player.owes,
    raise: to?.kind === "int" ? to : undefined,
    bigBlind: rules.bigBlind,
    opponents: view.seats.filter(({ cardCount }) => cardCount > 0).length - 1,
  };
  const decision = decide(spot, () => chance.int(STEPS) / STEPS);
  return decision.type === "raise"
    ? { name: "raise", args: { to: decision.to } }
    : { name: decision.type };
};
