import type { Context, StateOf } from "facedown";
import { defineObjectGame, NOBODY, ofKind } from "facedown/kits/objects";
import { type Kitchen, kitchen, starsOf, world } from "../../schema/kitchen.ts";
import { finishWork, restock } from "./food.ts";
import { dropLateOrders, markPlates, setGoals, startClock, takeOrders } from "./orders.ts";
import { layPlate, stations } from "./stations.ts";

const PLATES = 3;
/** Crates never run out, so the oldest food that lies about is swept up. */
const MOST_LOOSE = 30;

function fitOut(state: StateOf<Kitchen>): void {
  (["bun", "patty", "tomato", "lettuce"] as const).forEach((food, at) => {
    restock(state, world.spawn(state, "crate", { x: 1 + at * 2, y: 5.7 }, { food }));
  });
  for (const y of [2, 3.7]) {
    world.spawn(state, "stove", { x: 0.3, y });
    world.spawn(state, "board", { x: 7.7, y });
  }
  world.spawn(state, "hatch", { x: 4, y: 0.2 });
  world.spawn(state, "bin", { x: 7.7, y: 0.3 });
  for (let at = 0; at < PLATES; at++) {
    world.spawn(state, "mat", { x: 2.4 + at * 1.6, y: 2.85 });
    layPlate(state);
  }
}

function sweep(state: StateOf<Kitchen>): void {
  const loose = ofKind(state, "ingredient").filter(
    ({ station, holder }) => station === "" && holder === NOBODY,
  );
  for (const piece of loose.slice(0, -MOST_LOOSE)) world.despawn(state, piece);
}

const timed = (state: StateOf<Kitchen>) =>
  ofKind(state, "ingredient").filter(({ until }) => until > 0);

function close({ state, players, end }: Context<Kitchen>): void {
  end({
    winners: starsOf(state) > 0 ? players.map(({ seat }) => seat) : [],
    scores: state.seats.map(({ status }) => (status === "empty" ? 0 : state.score)),
  });
}

/** The kitchen's rules. */
export const game = defineObjectGame(kitchen, world, {
  setup(context) {
    fitOut(context.state);
    setGoals(context);
    takeOrders(context, 0);
  },
  phases: {
    ready: {},
    service: {
      enter(context) {
        const { state, rules, now } = context;
        state.closes = now + rules.seconds * 1000;
        for (const order of state.orders) startClock(order, now);
        setGoals(context);
        takeOrders(context, 1);
      },
    },
  },
  stations,
  onGrab({ state, goto }) {
    if (state.phase === "ready") goto("service");
    sweep(state);
    return undefined;
  },
  alarm: {
    at: ({ state }) =>
      state.phase === "service"
        ? Math.min(
            state.closes,
            state.nextOrderAt,
            ...[...state.orders, ...timed(state)].map(({ until }) => until),
          )
        : null,
    ring(context) {
      const { state, now } = context;
      if (now >= state.closes) return close(context);
      for (const piece of timed(state)) if (piece.until <= now) finishWork(context, piece);
      dropLateOrders(context);
      takeOrders(context, now >= state.nextOrderAt ? 1 : 0);
      markPlates(state);
    },
  },
  invariants: {
    "no plate is made or lost": ({ state }) =>
      state.round === 0 || ofKind(state, "plate").length === PLATES,
    "every crate has food on top": ({ state }) =>
      ofKind(state, "crate").every(({ id, food }) =>
        ofKind(state, "ingredient").some((piece) => piece.station === id && piece.food === food),
      ),
  },
});
