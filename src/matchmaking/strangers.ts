import { playsForChips } from "../engine/chips.ts";
import type { Game } from "../engine/definition.ts";
import type { Terms } from "../engine/terms.ts";
import { type CreateOptions, readCreateOptions } from "../protocol/options.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import { same } from "../state/plain.ts";

const STRANGERS_CLOCK = { turnSeconds: 60, bankSeconds: 120 };
/** A clock that is shorter than this could cost someone their chips before they can move. */
const MIN_SECONDS = { turnSeconds: 10, idleSeconds: 600 };

/** Whether an open match's terms suit a call. Chips are staked on a very short clock only if asked. */
export function fits(game: Game, offered: Terms, { terms, named }: CreateOptions): boolean {
  const agrees = ["rules" as const, ...named].every((term) => same(offered[term], terms[term]));
  const tooShort = (term: keyof typeof MIN_SECONDS) =>
    !named.includes(term) && offered[term] > 0 && offered[term] < MIN_SECONDS[term];
  const hurried = tooShort("turnSeconds") || tooShort("idleSeconds");
  return agrees && !(hurried && playsForChips(game, offered));
}

/** Adds a clock to a match among strangers that has none, so that nobody waits for ever. */
export function withStrangersClock(
  { game, bots }: HostedGame,
  asked: CreateOptions,
  given: unknown,
): CreateOptions {
  const { terms, named } = asked;
  const amongStrangers = terms.seats - terms.bots > 1 && game.spec.turnBased;
  if (!amongStrangers || terms.turnSeconds > 0 || named.includes("turnSeconds")) return asked;
  return readCreateOptions(game, Object.keys(bots), { ...(given as object), ...STRANGERS_CLOCK });
}
