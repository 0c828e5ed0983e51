import type { EventOf } from "facedown";
import type { Kitchen } from "../../../schema/kitchen.ts";

/** An event as a line of the log. */
export function describe(event: EventOf<Kitchen>): string | undefined {
  if (event.type === "ordered") return `New order: ${event.dish}.`;
  if (event.type === "served") return `${event.dish} served, for ${event.points} points.`;
  if (event.type === "missed") return `Too late: ${event.dish} was cancelled.`;
  if (event.type === "burnt") return "A patty has burnt.";
  if (event.type === "gameOver" && event.reason === "finished") return "The shift is over.";
  return undefined;
}
