import type { Chance } from "../../engine/chance.ts";
import {
  type Argument,
  type Choice,
  randomArgument,
  type Some,
  type Value,
} from "../../engine/choices.ts";
import type { Move, Offer } from "../../engine/offers.ts";

/** About how many moves a decision starts with. One that is visited often adds random ones. */
const MAX_MOVES = 64;
const MAX_NUMBERS = 8;

/** All of a small range. Of a large one, its ends and a few numbers, denser at the low end. */
function numbersIn(min: number, max: number): number[] {
  const size = max - min + 1;
  if (size <= MAX_NUMBERS) return Array.from({ length: size }, (_, at) => min + at);
  const spread = Array.from({ length: MAX_NUMBERS - 1 }, (_, at) =>
    Math.round(min - 1 + size ** (at / (MAX_NUMBERS - 1))),
  );
  return [...new Set([min, ...spread, max])];
}

/** The subsets that a choice allows, each in one order, or a sample of them if there are many. */
function subsetsOf({ of, min, max }: Some, chance: Chance): Value[][] {
  let subsets: Value[][] = [[]];
  for (const value of of) {
    const longer = subsets.filter(({ length }) => length < max).map((list) => [...list, value]);
    subsets = [...subsets, ...longer];
    if (subsets.length > MAX_MOVES) {
      const sizes = numbersIn(min, max);
      return Array.from({ length: MAX_MOVES }, (_, at) =>
        chance.shuffle(of).slice(0, sizes[at % sizes.length]),
      );
    }
  }
  return subsets.filter(({ length }) => length >= min);
}

function valuesOf(choice: Choice, chance: Chance): Argument[] {
  if (choice.kind === "one") return choice.of;
  if (choice.kind === "int") return numbersIn(choice.min, choice.max);
  if (choice.kind === "some") return subsetsOf(choice, chance);
  const length = choice.kind === "text" ? 1 : MAX_NUMBERS;
  return Array.from({ length }, () => randomArgument(choice, chance));
}

function sampleMoves({ name, args }: Offer, chance: Chance): Move[] {
  let filled: Move["args"][] = [{}];
  for (const [key, choice] of Object.entries(args)) {
    const values = valuesOf(choice, chance);
    const all = filled.flatMap((earlier) => values.map((value) => ({ ...earlier, [key]: value })));
    filled = chance.shuffle(all).slice(0, MAX_MOVES);
  }
  return filled.map((each) => ({ name, args: each }));
}

/** A sample of legal moves, taken from each offer in turn so that a large one cannot fill it. */
export function candidates(offers: readonly Offer[], chance: Chance): Move[] {
  const byOffer = chance.shuffle(offers).map((offer) => sampleMoves(offer, chance));
  const moves = new Map<string, Move>();
  for (let rank = 0; rank < MAX_MOVES && moves.size < MAX_MOVES; rank++) {
    for (const { [rank]: move } of byOffer) if (move) moves.set(JSON.stringify(move), move);
  }
  return [...moves.values()];
}

/** Removes the offers with these names, unless that would leave none. */
export function withoutMoves(offers: Offer[], names: readonly string[]): Offer[] {
  const kept = offers.filter(({ name }) => !names.includes(name));
  return kept.length > 0 ? kept : offers;
}

/** Whether the offers allow exactly one move, so that there is nothing to search. */
export function isForced([offer, ...others]: readonly Offer[]): boolean {
  const isSingle = (choice: Choice) => {
    if (choice.kind === "one") return choice.of.length === 1;
    if (choice.min !== choice.max) return false;
    if (choice.kind === "int" || choice.max === 0) return true;
    return choice.kind !== "text" && Object.keys(choice.of).length === 1;
  };
  return others.length === 0 && Object.values(offer?.args ?? {}).every(isSingle);
}
