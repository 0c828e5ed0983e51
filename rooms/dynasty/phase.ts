import type { Choice, Context, MoveOf, Offers, Phase, PhaseOf, SeatContext } from "facedown";
import { type Answer, answer, type Question } from "facedown/kits/abilities";
import type { Cards } from "../../schema/dynasty/cards.ts";
import type { Dynasty } from "../../schema/dynasty.ts";
import type { Duel, Position } from "./duel.ts";
import { finishIfLost } from "./endings.ts";
import { refill } from "./provinces.ts";
import { publish, revealFaces } from "./publish.ts";

type Moves = Dynasty["types"]["moves"];

/** A phase's own rules, which apply while no question is pending. */
export interface PhaseRules {
  enter?(duel: Duel): void;
  offers(position: Position, seat: number): Offers<Dynasty>;
  moves: { [Name in keyof Moves]?: (duel: Duel, seat: number, args: Moves[Name]) => void };
  exit?(duel: Duel): void;
  next: PhaseOf<Dynasty>;
}

const ANSWERS = ["produce", "cancel", "choose", "order", "fetch"];

/** Runs a part of the rules, then refills provinces, tells what happened and updates what is sent. */
export function act(rulebook: Cards, context: Context<Dynasty>, run: (duel: Duel) => void): void {
  const { chain } = context.state.board;
  // Told before each event, so that the log is in the order that things happened.
  const tellChain = () => {
    const lines = chain.trace.splice(0);
    if (lines.length > 0) context.emit("chain", { lines });
  };
  const duel: Duel = {
    ...context,
    rulebook,
    secretChance: context.chance,
    chance: {
      shuffle(items) {
        const order = context.chance.shuffle(items);
        context.reveal(order.map((item) => items.indexOf(item)));
        return order;
      },
    },
    emit(type, fields) {
      tellChain();
      context.emit(type, fields);
    },
  };
  run(duel);
  tellChain();
  refill(duel);
  finishIfLost(duel);
  revealFaces(duel);
  publish(duel);
}

/** Makes a phase of the engine from its own rules, adding the questions that any phase can pause on. */
export function phase(rulebook: Cards, rules: PhaseRules): Phase<Dynasty> {
  const answers = ANSWERS.map((name) => [
    name,
    (duel: Duel, _seat: number, args: Answer["args"]) => answer(duel, { name, args }),
  ]);
  const moves = [...Object.entries(rules.moves), ...answers].map(([name, move]) => [
    name,
    (context: SeatContext<Dynasty>, args: never) => {
      const { seat, state, keepClock } = context;
      act(rulebook, context, (duel) => (move as (...given: unknown[]) => void)(duel, seat, args));
      // Starting and cancelling a payment must not buy time.
      if (name === "cancel" || state.question?.seat === seat) keepClock();
    },
  ]);
  const { enter, exit, next } = rules;
  return {
    enter(context) {
      const { state } = context;
      Object.assign(state, { closing: false, passes: 0, priority: state.active });
      if (enter) act(rulebook, context, enter);
    },
    who: ({ state }) => state.board.chain.pending?.seat ?? state.priority,
    offers({ state, seat }) {
      const { pending } = state.board.chain;
      if (pending) return Object.fromEntries(pending.offers.map(({ name, args }) => [name, args]));
      return state.closing ? {} : rules.offers({ rulebook, state }, seat);
    },
    moves: Object.fromEntries(moves),
    timeout({ state }) {
      const { pending } = state.board.chain;
      return pending ? leastAnswer(pending) : { name: "pass", args: {} };
    },
    exit: exit && ((context) => act(rulebook, context, exit)),
    next,
  };
}

/** Cancels if that is on offer, and otherwise takes the first of everything. */
function leastAnswer({ offers }: Question): MoveOf<Dynasty> {
  const offer = offers.find(({ name }) => name === "cancel") ?? offers[0];
  const least = (choice: Choice) => {
    if (choice.kind === "one") return choice.of[0];
    return choice.kind === "some" ? choice.of.slice(0, choice.min) : choice.min;
  };
  const args = Object.entries(offer?.args ?? {}).map(([name, choice]) => [name, least(choice)]);
  return { name: offer?.name, args: Object.fromEntries(args) } as MoveOf<Dynasty>;
}
