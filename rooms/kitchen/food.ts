import type { Context, StateOf } from "facedown";
import type { Food, Next } from "../../schema/kitchen/ingredient.ts";
import { type Kitchen, type KitchenThing, world } from "../../schema/kitchen.ts";

type Ingredient = KitchenThing<"ingredient">;

const CHOP_MS = 2500;
const FRY_MS = 5000;
const BURN_MS = 8000;
const COOL_MS = 3000;

/** Where each food goes from its crate. */
export const FIRST_STOP: Record<Food, Next> = {
  bun: "plate",
  patty: "stove",
  tomato: "board",
  lettuce: "board",
};

/** Puts a fresh piece on top of a crate. */
export function restock(state: StateOf<Kitchen>, crate: KitchenThing<"crate">): void {
  const { food, id: station, transform } = crate;
  const next = FIRST_STOP[food];
  const stage = next === "plate" ? "ready" : "raw";
  world.spawn(state, "ingredient", transform.position, { food, stage, next, station });
}

function time(piece: Ingredient, from: number, ms: number): void {
  Object.assign(piece, ms > 0 ? { since: from, until: from + ms } : { since: 0, until: 0 });
}

/** Starts on a piece that has been put on a board or a stove. */
export function startWork(piece: Ingredient, now: number): void {
  const frying = piece.food === "patty";
  piece.hot = frying;
  if (piece.stage === "raw") time(piece, now, frying ? FRY_MS : CHOP_MS);
  else time(piece, now, frying ? BURN_MS : 0);
}

/** Stops work on a piece that has been taken away. Half-done work is lost. */
export function stopWork(piece: Ingredient, now: number): void {
  time(piece, now, piece.hot ? COOL_MS : 0);
}

/** Moves on a piece whose time is up. */
export function finishWork({ emit }: Context<Kitchen>, piece: Ingredient): void {
  const { until } = piece;
  time(piece, until, 0);
  if (piece.station === "") {
    piece.hot = false;
  } else if (piece.stage === "raw") {
    Object.assign(piece, { stage: "ready", next: "plate" });
    startWork(piece, until);
  } else {
    Object.assign(piece, { stage: "burnt", next: "bin" });
    emit("burnt", { id: piece.id });
  }
}
