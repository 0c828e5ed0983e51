import type { Bot, Chance, Chosen, PlayerOf, Sight } from "facedown";
import {
  canPay,
  exchanged,
  GOODS,
  type Goods,
  listOf,
  scoreOf,
  timesIn,
} from "../../schema/bazaar/goods.ts";
import { type Bazaar, type Deal, MAX_PROPOSALS } from "../../schema/bazaar.ts";

type Merchant = PlayerOf<Bazaar>;

/** What a good is worth beyond its point, if the next order lacks it, and if any later one needs it. */
const BONUS = { next: 1.2, later: 0.4 };

/** What some goods are worth to a merchant who still has time to fill more orders. */
function worth(goods: Goods, goal: Goods): number {
  const filled = timesIn(goods, goal);
  const bonuses = GOODS.map((good) => {
    const needed = goal[good] ?? 0;
    const spare = needed > 0 ? (goods[good] ?? 0) - filled * needed : 0;
    return BONUS.next * Math.min(spare, needed) + BONUS.later * Math.max(0, spare - needed);
  });
  return bonuses.reduce((sum, bonus) => sum + bonus, scoreOf(goods, goal));
}

/** What a merchant gains by giving `give` for `want`. */
const gain = ({ goods, goal }: Merchant, { give, want }: Deal) =>
  worth(exchanged(goods, want, give), goal) - worth(goods, goal);

/** Another merchant's deal, from this side of the stall. */
const reversed = ({ give, want }: Merchant): Deal => ({ give: want, want: give });

/** The deals of one or two of a good, for one of another, that a merchant can pay and would gain by. */
function goodDeals(me: Merchant, count: number): Deal[] {
  const deals = GOODS.flatMap((given) =>
    GOODS.filter((wanted) => wanted !== given).map((wanted) => ({
      give: { [given]: count },
      want: { [wanted]: 1 },
    })),
  );
  return deals.filter((deal) => canPay(me.goods, deal.give) && gain(me, deal) > 0);
}

/** One of the things that rate highest, if any rates above nothing. */
function best<T>(things: T[], rate: (thing: T) => number, chance: Chance): T | undefined {
  const top = Math.max(...things.map(rate));
  return top > 0 ? chance.pick(things.filter((thing) => rate(thing) === top)) : undefined;
}

function atStall({ view, rules }: Sight<Bazaar>, me: Merchant, chance: Chance): Chosen<Bazaar> {
  const others = view.seats.filter(({ seat }) => seat !== me.seat);
  // Robbing the richest would always hit the first seats, which have drawn more.
  const hasGoods = ({ count }: Merchant) => Math.min(count, 1);
  const robs = !me.hasStolen && chance.int(rules.days - view.round + 1) === 0;
  const victim = robs && view.proposals === MAX_PROPOSALS && best(others, hasGoods, chance);
  if (victim) return { name: "steal", args: { seat: victim.seat } };
  // Its last try may be a sweeter one.
  const deals = [...goodDeals(me, 1), ...(view.proposals === 1 ? goodDeals(me, 2) : [])];
  const rate = (deal: Deal) => (view.proposals === 1 ? 1 : gain(me, deal));
  const deal = view.proposals > 0 && best(deals, rate, chance);
  return deal ? { name: "propose", args: deal } : { name: "done" };
}

function answer(me: Merchant, proposer: Merchant, chance: Chance): Chosen<Bazaar> {
  const asked = reversed(proposer);
  if (canPay(me.goods, asked.give) && gain(me, asked) > 0) return { name: "accept" };
  const givesWanted = ({ give }: Deal) => listOf(give).every((good) => asked.give[good]);
  const deal = best(goodDeals(me, 1).filter(givesWanted), (each) => gain(me, each), chance);
  return deal ? { name: "counter", args: deal } : { name: "decline" };
}

/** Takes any deal that brings it nearer to its goal, and offers what it has no use for. */
export const bot: Bot<Bazaar> = (sight, chance) => {
  const { view, seat } = sight;
  const me = view.seats[seat] as Merchant;
  if (view.phase === "stall") return atStall(sight, me, chance);
  if (view.phase === "haggle") return answer(me, view.seats[view.active] as Merchant, chance);
  const bids = view.seats.filter(
    ({ answer, want }) =>
      (answer === "accepted" || answer === "countered") && canPay(me.goods, want),
  );
  const partner = best(bids, (other) => gain(me, reversed(other)), chance);
  return partner ? { name: "trade", args: { seat: partner.seat } } : { name: "withdraw" };
};
