import type { Chance } from "../../engine/chance.ts";
import { type Argument, type Choice, countsOfSize } from "../../engine/choices.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import { type Move, type Offer, randomMove } from "../../engine/offers.ts";
import type { Subject } from "./options.ts";

const MAX_VALUES = 6;

/** Data of every JSON type, to send with a command whose real data is unknown. */
export const ANY_DATA = [null, 7, "text", [], {}];

function edgesOf(choice: Choice, chance: Chance): Argument[] {
  if (choice.kind === "int") return [choice.min, choice.max];
  if (choice.kind === "text") {
    // Some characters take two code units, and others mean something in a page or as a key.
    const awkward = ["🂡", "<", " ", "constructor"].map((part) => [...part.repeat(choice.max)]);
    const lines = awkward.map((characters) => characters.slice(0, choice.max).join(""));
    return ["a".repeat(choice.min), ...lines];
  }
  if (choice.kind === "counts") {
    return [choice.min, choice.max].map((size) => countsOfSize(choice, size, chance));
  }
  const { of } = choice;
  if (choice.kind === "some") {
    const sizes = [choice.min, choice.max];
    return sizes.flatMap((size) => [of.slice(0, size), of.toReversed().slice(0, size)]);
  }
  if (of.length <= MAX_VALUES) return of;
  return [...of.slice(0, 1), ...of.slice(-1), ...chance.shuffle(of).slice(0, MAX_VALUES - 2)];
}

function justOutside(choice: Choice): unknown[] {
  if (choice.kind === "int") return [choice.min - 1, choice.max + 1, choice.min + 0.5];
  if (choice.kind === "text") return [7, "a".repeat(choice.max + 1), "\n".repeat(choice.max || 1)];
  if (choice.kind === "counts") {
    const over = Object.entries(choice.of).map(([name, most = 0]) => ({ [name]: most + 1 }));
    // An empty list stands for empty counts, so both miss only if something must be given.
    return [[1], { "not offered": 1 }, ...over.slice(0, 1), ...(choice.min > 0 ? [{}, []] : [])];
  }
  const unoffered = `not ${choice.of.join()}`;
  const [first = unoffered] = choice.of;
  if (choice.kind === "one") return [unoffered, [first]];
  const short = choice.min > 0 ? [choice.of.slice(0, choice.min - 1)] : [];
  return [
    ...short,
    [first, first],
    [unoffered],
    [...choice.of, unoffered].slice(0, choice.max + 1),
  ];
}

const varied = (offer: Offer, chance: Chance, values: (choice: Choice) => unknown[]): Move[] =>
  Object.entries(offer.args).flatMap(([key, choice]) =>
    values(choice).map((value) => {
      const { name, args } = randomMove([offer], chance);
      return { name, args: { ...args, [key]: value as Argument } };
    }),
  );

/** Ways to fill in an offer: one at random, and each argument at its edges. */
export function fills(offer: Offer, chance: Chance): Move[] {
  const edges = varied(offer, chance, (choice) => edgesOf(choice, chance));
  return [randomMove([offer], chance), ...edges];
}

/** Moves that just miss an offer. */
export function misses(offer: Offer, chance: Chance): Move[] {
  const { name, args } = randomMove([offer], chance);
  return [{ name, args: { ...args, "not offered": 1 } }, ...varied(offer, chance, justOutside)];
}

/** The input for a seat's move, from its holder or from the bot that plays it. */
export function moveInput(match: Match, seat: number, move: Move): Input {
  return { type: "move", seat, ...move, ...(match.isPlayedByBot(seat) ? { bot: true } : {}) };
}

/** The input for a seat's action. */
export function actInput(seat: number, move: Move): Input {
  return { type: "act", seat, id: "probe", ...move };
}

/** A few commands that a seat might send. With no source of commands, their data is made up. */
export function commandInputs(match: Match, seat: number, subject: Subject, chance: Chance) {
  const names = Object.keys(match.game.definition.commands ?? {});
  if (names.length === 0) return [];
  return [1, 2, 3].flatMap((): Input[] => {
    const command = subject.commands
      ? subject.commands(match.sight(seat), chance)
      : { name: chance.pick(names), data: chance.pick([chance.pick(ANY_DATA), chance.int(8)]) };
    return command ? [{ type: "command", seat, ...command }] : [];
  });
}
