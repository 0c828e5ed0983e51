import type { Chance } from "../../engine/chance.ts";
import { heldSeats } from "../../engine/draft.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import type { Move, Offer } from "../../engine/offers.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { copy } from "../../state/plain.ts";
import { difference, show, throughJson, thrown } from "./difference.ts";
import { ANY_DATA, actInput, commandInputs, fills, misses, moveInput } from "./fills.ts";
import { type Check, firstIn } from "./trace.ts";

const MAX_SAMPLES = 16;
const MAX_OFFERS = 5;

function offered(match: Match, seat: number, chance: Chance, withActions: boolean): Input[] {
  const some = (offers: Offer[]) =>
    chance
      .shuffle(offers)
      .slice(0, MAX_OFFERS)
      .flatMap((offer) => fills(offer, chance));
  return [
    ...some(match.turn(seat)?.offers ?? []).map((move) => moveInput(match, seat, move)),
    ...some(withActions ? match.actions(seat) : []).map((move) => actInput(seat, move)),
  ];
}

function notOffered(match: Match, seat: number, chance: Chance): Input[] {
  const outside = (offers: Offer[], names: readonly string[]): Move[] => {
    const named = (name: string) => offers.filter((offer) => offer.name === name);
    // What misses one offer could fit another of the same name.
    const alone = offers.filter(({ name }) => named(name).length === 1);
    const absent = [...names, "not offered"].filter((name) => named(name).length === 0);
    const near = alone.length > 0 ? misses(chance.pick(alone), chance) : [];
    return [...near, { name: chance.pick(absent), args: {} }];
  };
  const { moves, actions } = match.game.spec;
  const own = match.turn(seat)?.offers ?? [];
  const [other] = match.waiting;
  const outOfTurn = own.length === 0 && other !== undefined ? match.turn(other)?.offers[0] : null;
  const wrong = [
    ...outside(own, moves),
    ...(outOfTurn ? fills(outOfTurn, chance).slice(0, 1) : []),
  ];
  return [
    ...wrong.map((move) => moveInput(match, seat, move)),
    ...outside(match.actions(seat), actions).map((move) => actInput(seat, move)),
  ];
}

/** Every way to fill in an offer is legal, and keeps the invariants. */
export const offers: Check = (trace) =>
  firstIn("offers", trace.sample(MAX_SAMPLES), ({ after, step }) => {
    const match = trace.at(after);
    const chance = trace.chance(step.step);
    const seats = heldSeats(match);
    const acting = chance.shuffle(seats)[0];
    for (const input of seats.flatMap((seat) => offered(match, seat, chance, seat === acting))) {
      const probe = match.fork();
      try {
        const answer = probe.apply(throughJson(input));
        if (isRefusal(answer)) return `${show(input)} is offered, but refused: ${answer.message}`;
      } catch (error) {
        return `${show(input)} is offered, but the rules throw: ${thrown(error)}`;
      }
      const [broken] = probe.brokenInvariants();
      if (broken) return `${show(input)} is offered, but breaks the invariant "${broken}"`;
    }
    return undefined;
  });

/** What is not offered is refused, no command makes the rules throw, and a refusal changes nothing. */
export const refusals: Check = (trace, subject) =>
  firstIn("refusals", trace.sample(MAX_SAMPLES / 2), ({ entry, before, after, step }) => {
    const match = trace.at(copy(before));
    const chance = trace.chance(step.step);
    const names = Object.keys(trace.game.definition.commands ?? {});
    for (const seat of new Set([
      ...match.waiting,
      ...chance.shuffle(heldSeats(match)).slice(0, 1),
    ])) {
      for (const input of notOffered(match, seat, chance)) {
        if (!isRefusal(match.apply(input))) return `${show(input)} is not offered, but accepted`;
      }
      const madeUp = names.flatMap((name) =>
        ANY_DATA.map((data): Input => ({ type: "command", seat, name, data })),
      );
      for (const input of [...madeUp, ...commandInputs(match, seat, subject, chance)]) {
        try {
          match.fork().apply(input);
        } catch (error) {
          return `${show(input)} should be refused, but the rules throw: ${thrown(error)}`;
        }
      }
    }
    match.apply(entry.input, entry);
    const change = difference(after, match.position);
    if (!change) return undefined;
    const { path, one, other } = change;
    return { message: `After some refusals, this step made ${path} ${other}, not ${one}`, path };
  });
