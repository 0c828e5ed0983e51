import { type Bot, findOffer, valuesOf } from "facedown";
import type { gameSpec } from "../../schema/my-game.ts";

/** Plays one of its two highest cards. It gets only what its own seat sees, so it cannot cheat. */
export const bot: Bot<typeof gameSpec> = ({ offers }, chance) => {
  const cards = valuesOf(findOffer(offers, "play")?.args.card);
  return { name: "play", args: { card: chance.pick(cards.slice(-2)) } };
};
