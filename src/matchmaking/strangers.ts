import { playsForChips } from "../engine/chips.ts";
import { type CreateOptions, readCreateOptions } from "../protocol/options.ts";
import { kindOfTable } from "../runner/changes.ts";
import type { HostedGame } from "../runner/hosted-game.ts";

/** The clock of a match among strangers, where neither they nor the game name one. */
export const STRANGERS_CLOCK = { turnSeconds: 60, bankSeconds: 120 };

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

/**
 * The kinds of table that suit a call: the one that it would create, in every term. A `join` creates
 * none, so it also takes what `create` would make of its options, unless chips are at stake there.
 */
export function kindsFor(
  hosted: HostedGame,
  asked: CreateOptions,
  given: unknown,
  creates: boolean,
) {
  const { game } = hosted;
  const { terms } = withStrangersClock(hosted, asked, given);
  const suitable = creates || playsForChips(game, terms) ? [terms] : [terms, asked.terms];
  return suitable.map((each) => kindOfTable(game.spec.id, each, asked.hosting));
}
