import { ArraySchema, defineGame, GameState, isRefusal, Match, Seat, spec, type } from "facedown";
import { expect } from "vitest";

export class Player extends Seat {
  @type("uint16") chips = 0;
}

export class Tally extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("uint8") total = 0;
  notes = [];
}

/** A game for two with a total to count on, whose names are taken from its rules. */
export function tiny(rules, declared = {}) {
  const actions = Object.fromEntries(Object.keys(rules.actions ?? {}).map((name) => [name, {}]));
  const names = { phases: Object.keys(rules.phases), actions, events: { said: {} } };
  return defineGame(spec({ id: "tiny", state: Tally, seats: 2, ...names, ...declared }), rules);
}

/** A phase in which the active seat is offered all of these moves, which take no arguments. */
export function offering(moves, rest = {}) {
  const offers = () => Object.fromEntries(Object.keys(moves).map((name) => [name, true]));
  return { offers, moves, ...rest };
}

export const pass = ({ endTurn }) => endTurn();

/** A match with people in its first seats, and short ways to play it. Refusals throw. */
export function sitDown(game, { people = 2, ...options } = {}) {
  const match = Match.create(game, { seed: 1, ...options });
  const steps = [];
  const apply = (input, moment) => {
    const step = match.apply(input, moment);
    if (isRefusal(step)) throw new Error(`${step.code}: ${step.message}`);
    steps.push(step);
    return step;
  };
  const table = {
    match,
    steps,
    apply,
    sit: (id, buyIn) => apply({ type: "sit", user: { id, name: id, kind: "person" }, buyIn }),
    move: (seat, name, args = {}, time = 0) => apply({ type: "move", seat, name, args }, { time }),
    act: (seat, name, args = {}, time = 0) =>
      apply({ type: "act", seat, id: steps.length, name, args }, { time }),
    /** Lets time run on to whatever is due next, which must be of this type. */
    wait(type, connected) {
      const [{ input, time }] = match.due;
      expect(input.type).toBe(type);
      return apply(input, { time, connected });
    },
    offered: (seat) => match.turn(seat)?.offers.map(({ name }) => name) ?? [],
    actions: (seat) => match.actions(seat).map(({ name }) => name),
    statuses: () => match.state.seats.map(({ status }) => status),
  };
  for (const id of ["ann", "bob", "cy", "di"].slice(0, people)) table.sit(id);
  return table;
}

export const typesOf = (step) => step.events.map(({ event }) => event.type);
