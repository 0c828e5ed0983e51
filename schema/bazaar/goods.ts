/** What is traded. */
export const GOODS = ["amber", "silk", "spice", "tea"] as const;
/** One of `GOODS`. */
export type Good = (typeof GOODS)[number];
/** So many of each good. One that is left out counts as none. */
export type Goods = { [Name in Good]?: number };

/** What a filled order is worth. Any good that is left over is worth one point. */
export const ORDER_POINTS = 8;

/** The goods one by one, such as `["silk", "silk", "tea"]`. */
export const listOf = (goods: Goods): Good[] =>
  GOODS.flatMap((good) => Array<Good>(goods[good] ?? 0).fill(good));

/** Some goods, with others added and taken away. */
export function exchanged(goods: Goods, gained: Goods, lost: Goods = {}): Goods {
  const after = (good: Good) => (goods[good] ?? 0) + (gained[good] ?? 0) - (lost[good] ?? 0);
  return Object.fromEntries(GOODS.map((good) => [good, after(good)]));
}

/** How many times over some goods contain others. */
export const timesIn = (goods: Goods, part: Goods): number =>
  Math.min(...listOf(part).map((good) => Math.floor((goods[good] ?? 0) / (part[good] as number))));

/** Whether someone who holds some goods can pay a price. */
export const canPay = (goods: Goods, price: Goods): boolean => timesIn(goods, price) > 0;

/** The points that some goods make with a goal. */
export const scoreOf = (goods: Goods, goal: Goods): number =>
  listOf(goods).length + timesIn(goods, goal) * (ORDER_POINTS - listOf(goal).length);
