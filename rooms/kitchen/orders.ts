import type { Context, Reading, StateOf } from "facedown";
import { ofKind } from "facedown/kits/objects";
import type { Food } from "../../schema/kitchen/ingredient.ts";
import type { Kitchen } from "../../schema/kitchen.ts";

/** The simplest first: the menu grows as the shift goes on. Each dish is part of the last. */
const MENU: { dish: string; foods: Food[] }[] = [
  { dish: "Burger", foods: ["bun", "patty"] },
  { dish: "Salad", foods: ["lettuce", "tomato"] },
  { dish: "Green burger", foods: ["bun", "patty", "lettuce"] },
  { dish: "Red burger", foods: ["bun", "patty", "tomato"] },
  { dish: "Garden roll", foods: ["bun", "lettuce", "tomato"] },
  { dish: "The lot", foods: ["bun", "patty", "lettuce", "tomato"] },
];
const FEWEST_ORDERS = 2;
const MOST_ORDERS = 4;
/** By the number of cooks, less one: the time between orders, and the score for three stars. */
const ORDER_GAP_MS = [13_000, 9000, 7000, 6000];
const BEST_A_MINUTE = [250, 380, 470, 540];
const POINTS_A_FOOD = 10;
const MOST_TIP = 10;
const MOST_STREAK_BONUS = 5;

const forCooks = (table: number[], { players }: Reading<Kitchen>) =>
  table[Math.max(players.length, 1) - 1] as number;

/** Sets the scores that earn stars, by the length of the shift and the number of cooks. */
export function setGoals(reading: Reading<Kitchen>): void {
  const best = (forCooks(BEST_A_MINUTE, reading) * reading.rules.seconds) / 60;
  reading.state.goals = [0.3, 0.6, 1].map((share) => Math.ceil((best * share) / 10) * 10);
}

/** Starts an order's clock. Bigger dishes get longer. */
export function startClock(order: StateOf<Kitchen>["orders"][number], now: number): void {
  Object.assign(order, { since: now, until: now + 25_000 + order.foods.length * 10_000 });
}

/** Takes one more order if there is room, and as many as it takes to keep the cooks busy. */
export function takeOrders(context: Context<Kitchen>, more: number): void {
  const { state, chance, now, emit, reveal } = context;
  const wanted = Math.max(FEWEST_ORDERS, Math.min(state.orders.length + more, MOST_ORDERS));
  while (state.orders.length < wanted) {
    const id = ++state.lastOrder;
    const offered = id <= FEWEST_ORDERS ? MENU.slice(id - 1, id) : MENU.slice(0, id);
    const { dish, foods } = reveal(chance.pick(offered));
    const order = { id, dish, foods: [...foods], since: 0, until: 0 };
    if (state.closes > 0) startClock(order, now);
    state.orders.push(order);
    emit("ordered", { dish });
  }
  if (more > 0) state.nextOrderAt = now + forCooks(ORDER_GAP_MS, context);
}

/** The oldest order that is for just these foods. */
export const orderFor = ({ orders }: StateOf<Kitchen>, contents: Food[]) =>
  orders.find(
    ({ foods }) =>
      foods.length === contents.length && foods.every((food) => contents.includes(food)),
  );

/** Pays for a dish: for its size, for speed, and for a run without a miss. */
export function serve(context: Context<Kitchen>, contents: Food[]): void {
  const { state, now, emit } = context;
  const order = orderFor(state, contents);
  if (!order) return;
  const tip = Math.ceil((MOST_TIP * Math.max(order.until - now, 0)) / (order.until - order.since));
  const bonus = 2 * Math.min(state.streak, MOST_STREAK_BONUS);
  const points = order.foods.length * POINTS_A_FOOD + tip + bonus;
  state.score += points;
  state.served++;
  state.streak++;
  state.orders = state.orders.filter((other) => other !== order);
  emit("served", { dish: order.dish, points });
  takeOrders(context, 0);
}

/** Drops the orders whose customers have given up. */
export function dropLateOrders({ state, now, emit }: Context<Kitchen>): void {
  for (const { dish } of state.orders.filter(({ until }) => until <= now)) {
    state.missed++;
    state.streak = 0;
    emit("missed", { dish });
  }
  state.orders = state.orders.filter(({ until }) => until > now);
}

/** Points each plate to the hatch if it fills an order, or to the bin if it can never fill one. */
export function markPlates(state: StateOf<Kitchen>): void {
  for (const plate of ofKind(state, "plate")) {
    const wanted = state.orders.some(({ foods }) =>
      plate.contents.every((food) => foods.includes(food)),
    );
    plate.next = orderFor(state, plate.contents) ? "hatch" : wanted ? "" : "bin";
  }
}
