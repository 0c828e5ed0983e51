import { Match, seededChance } from "facedown";
import { searchBot } from "facedown/server";
import { game } from "../../rooms/poker-mario-kart/rules.ts";

const module = new URL("../../rooms/poker-mario-kart/rules.ts", import.meta.url);

/** Keeps some search bots at their top level thinking. Gives how to stop, which counts their moves. */
export async function keepThinking(bots: number): Promise<() => Promise<number>> {
  const bot = searchBot(game, { module, level: "hard" });
  const match = Match.create(game, { bots: 2 });
  match.apply({ type: "bots" });
  const think = () => bot(match.sight(0), seededChance());
  // The first search waits for its thread to start.
  await think();
  let [moves, stopped] = [0, false];
  const loops = Array.from({ length: bots }, async () => {
    for (; !stopped; moves++) await think();
  });
  return async () => {
    stopped = true;
    await Promise.all(loops);
    return moves;
  };
}
