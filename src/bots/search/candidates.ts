import type { Chance } from "../../engine/chance.ts";
import type { Choice, Move, Offer, Some, Value } from "../../engine/offers.ts";

/** How many moves a decision starts with. A search that stays there long draws more at random. */
const MOST_MOVES = 64;
const MOST_NUMBERS = 8;

/** A range in full, or its ends and some numbers between them, closer together at the low end. */
function numbers(min: number, max: number): number[] {
  const size = max - min + 1;
  if (size <= MOST_NUMBERS) return Array.from({ length: size }, (_, at) => min + at);
  const spread = Array.from({ length: MOST_NUMBERS - 1 }, (_, at) =>
    Math.round(min - 1 + size ** (at / (MOST_NUMBERS - 1))),
  );
  return [...new Set([min, ...spread, max])];
}

/** The subsets that a choice allows, each in one order, or a sample of them if there are many. */
function lists({ of, min, max }: Some, chance: Chance): Value[][] {
  let subsets: Value[][] = [[]];
  for (const value of of) {
    const longer = subsets.filter(({ length }) => length < max).map((list) => [...list, value]);
    subsets = [...subsets, ...longer];
    if (subsets.length > MOST_MOVES) {
      const sizes = numbers(min, max);
      return Array.from({ length: MOST_MOVES }, (_, at) =>
        chance.shuffle(of).slice(0, sizes[at % sizes.length]),
      );
    }
  }
  return subsets.filter(({ length }) => length >= min);
}

function valuesOf(choice: Choice, chance: Chance): (Value | Value[])[] {
  if (choice.kind === "one") return choice.of;
  return choice.kind === "int" ? numbers(choice.min, choice.max) : lists(choice, chance);
}

function fillings({ name, args }: Offer, chance: Chance): Move[] {
  let filled: Move["args"][] = [{}];
  for (const [key, choice] of Object.entries(args)) {
    const values = valuesOf(choice, chance);
    const all = filled.flatMap((earlier) => values.map((value) => ({ ...earlier, [key]: value })));
    filled = chance.shuffle(all).slice(0, MOST_MOVES);
  }
  return filled.map((each) => ({ name, args: each }));
}

/** Legal moves worth a first look. Offers take turns, so that a huge one crowds out no other. */
export function candidates(offers: readonly Offer[], chance: Chance): Move[] {
  const byOffer = chance.shuffle(offers).map((offer) => fillings(offer, chance));
  const moves = new Map<string, Move>();
  for (let rank = 0; rank < MOST_MOVES && moves.size < MOST_MOVES; rank++) {
    for (const { [rank]: move } of byOffer) if (move) moves.set(JSON.stringify(move), move);
  }
  return [...moves.values()];
}

/** The offers less those with some names, unless that would leave none. */
export function without(offers: Offer[], names: readonly string[]): Offer[] {
  const kept = offers.filter(({ name }) => !names.includes(name));
  return kept.length > 0 ? kept : offers;
}

/** Whether there is only one way to answer some offers. */
export function isForced([offer, ...others]: readonly Offer[]): boolean {
  const isSingle = (choice: Choice) => {
    if (choice.kind === "one") return choice.of.length === 1;
    if (choice.min !== choice.max) return false;
    return choice.kind === "int" || choice.max === 0 || choice.of.length === 1;
  };
  return others.length === 0 && Object.values(offer?.args ?? {}).every(isSingle);
}
