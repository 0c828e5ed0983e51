import { describeEvent } from "../../../schema/poker-mario-kart/log.ts";
import type { KartEvent } from "../../../schema/poker-mario-kart.ts";
import { verdict } from "./showdown.ts";

/** An event as a line of the log. The line that pays the pot also says why. */
export function describe(
  event: KartEvent,
  names: readonly string[],
  _viewer: unknown,
  step: readonly KartEvent[],
): string {
  const line = describeEvent(event, names);
  if (event.type !== "potPaid") return line;
  const hands = step.flatMap((told) => (told.type === "shown" ? [told.cards] : []));
  const [winner, loser] = event.winners[0] === 0 ? hands : hands.toReversed();
  return winner && loser ? `${line.slice(0, -1)}: ${verdict(winner, loser)}.` : line;
}
