import type { Chance } from "../../engine/chance.ts";
import { buyInRange } from "../../engine/chips.ts";
import { skipTurn } from "../../engine/deadlines.ts";
import { heldSeats } from "../../engine/draft.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import { type Offer, randomMove } from "../../engine/offers.ts";
import { freeSeats } from "../../engine/seats.ts";

/** The seats that people hold. */
export const people = (match: Match) => heldSeats(match, ({ user }) => user !== null);

/** Someone who was never here before sits down, if a seat is free. */
export function newcomer(match: Match, chance: Chance): Input | undefined {
  if (freeSeats(match) <= 0) return undefined;
  const id = `p${match.state.step + 1}`;
  const sit = { type: "sit", user: { id, name: id, kind: "person" } } as const;
  const range = buyInRange(match);
  return range ? { ...sit, buyIn: chance.pick([range.min, range.default, range.max]) } : sit;
}

/** Someone takes one of the actions that pass a test, if any is on offer. */
export function someAction(
  match: Match,
  chance: Chance,
  wanted: (offer: Offer, seat: number) => boolean,
): Input | undefined {
  for (const seat of chance.shuffle(people(match))) {
    const offers = match.actions(seat).filter((offer) => wanted(offer, seat));
    if (offers.length === 0) continue;
    return { type: "act", seat, id: match.state.step, ...randomMove(offers, chance) };
  }
  return undefined;
}

/** One person too many sits down, and the host removes someone and starts, so that seats close up. */
export function towardsStart(match: Match, players: number, chance: Chance): Input | undefined {
  if (match.position.barred) return someAction(match, chance, ({ name }) => name === "start");
  if (people(match).length <= players) return newcomer(match, chance);
  return someAction(match, chance, ({ name }) => name === "remove");
}

/** Someone who is sitting out comes back, with new chips if need be. */
export function returnToPlay(match: Match, chance: Chance): Input | undefined {
  const isAway = (seat: number) => match.state.seats[seat]?.status === "away";
  return (
    someAction(match, chance, ({ name }) => name === "sitIn") ??
    someAction(match, chance, ({ name }, seat) => name === "topUp" && isAway(seat))
  );
}

/** Now and then, something other than the move that the match is waiting for. */
export function interruption(match: Match, chance: Chance): Input | undefined {
  const roll = chance.int(100);
  // Resigning is kept rare, because otherwise no match would get far.
  // A pause is left out, as it would only hold back the time-outs that are to be tried.
  const wanted = ({ name }: Offer) =>
    name === "resign" ? roll === 0 : name !== "pause" || match.game.spec.actions.includes(name);
  if (roll < 12) return someAction(match, chance, wanted);
  if (roll < 20) return newcomer(match, chance);
  if (roll < 26) return returnToPlay(match, chance);
  const late = match.waiting.filter((seat) => !match.isPlayedByBot(seat));
  return roll < 30 && late.length > 0 ? skipTurn(match, chance.pick(late)) : undefined;
}
