import type { EventOf, StateOf } from "facedown";
import type { Kitchen, KitchenThing } from "../../../schema/kitchen.ts";

/** An event as a line of the log. */
export function describe(event: EventOf<Kitchen>): string | undefined {
  if (event.type === "ordered") return `New order: ${event.dish}.`;
  if (event.type === "served") return `${event.dish} served, for ${event.points} points.`;
  if (event.type === "missed") return `Too late: ${event.dish} was cancelled.`;
  if (event.type === "burnt") return "A patty has burnt.";
  if (event.type === "gameOver" && event.reason === "finished") return "The shift is over.";
  return undefined;
}

/** Why the hatch will not take a plate, if it will not. */
export function whyNotServed(
  { contents }: Pick<KitchenThing<"plate">, "contents">,
  orders: StateOf<Kitchen>["orders"],
): string | undefined {
  if (contents.length === 0) return "The plate is empty. Put an order's food on it first.";
  const [nearest] = orders
    .filter(({ foods }) => contents.every((food) => foods.includes(food)))
    .sort((a, b) => a.foods.length - b.foods.length);
  if (!nearest) return `Nobody has ordered ${contents.join(" with ")}. Empty the plate in the bin.`;
  const missing = nearest.foods.filter((food) => !contents.includes(food));
  if (missing.length === 0) return undefined;
  return `Not ready to serve: ${nearest.dish} also needs ${missing.join(" and ")}.`;
}
