import type { Chance } from "../../engine/chance.ts";
import { type Move, positions, randomMove } from "../../engine/offers.ts";
import { same } from "../../state/plain.ts";
import { show } from "../checks/difference.ts";
import type { Subject } from "../checks/options.ts";
import type { Entry, Frame, Trace } from "../checks/trace.ts";
import { type Change, otherOrder } from "./shuffles.ts";
import { type Draw, type Redraw, Spy } from "./spy.ts";

/** One secret changed: another outcome of chance in a step, or another move in its place. */
export interface Twist {
  entry: Entry;
  redraw?: Redraw;
  move?: Move;
  /** The change, in words. */
  told: string;
}

/** Makes up a way to change one secret, if it has one. */
export type Secret = (chance: Chance) => Twist | undefined;

/** How many steps a pair of matches is followed for. */
export const HORIZON = 80;

function otherOutcome(draw: Draw, later: readonly Frame[], chance: Chance): Change | undefined {
  if (draw.kind === "shuffle") return otherOrder(draw.items, later, chance);
  if (draw.kind === "pick") {
    const was = draw.items[draw.got];
    const others = positions(draw.items, (item) => !same(item, was));
    if (others.length === 0) return undefined;
    const to = chance.pick(others);
    return { order: [to], told: `chance.pick gives ${show(draw.items[to])}, not ${show(was)}` };
  }
  if (draw.count < 2) return undefined;
  const to = (draw.got + 1 + chance.int(draw.count - 1)) % draw.count;
  const first = draw.kind === "die" ? 1 : 0;
  return { order: [to], told: `chance.${draw.kind} gives ${to + first}, not ${draw.got + first}` };
}

function otherMove({ entry, before }: Frame, names: readonly string[] | null, chance: Chance) {
  if (entry.input.type !== "move") return undefined;
  const { seat, name, args } = entry.input;
  const open = before.holders[seat]?.turn?.offers ?? [];
  const offers = open.filter((offer) => names?.includes(offer.name) ?? offer.name !== "undo");
  for (let tries = 0; tries < 5 && offers.length > 0; tries++) {
    const move = randomMove(offers, chance);
    if (same(move, { name, args })) continue;
    return { entry, move, told: `seat ${seat} chooses ${show(move)}, not ${show({ name, args })}` };
  }
  return undefined;
}

/** A match's secrets, in groups of one kind and phase, so that rare kinds get their turn. */
export function secretsOf(trace: Trace, { secretMoves = [] }: Subject): Secret[][] {
  const groups = new Map<string, Secret[]>();
  const add = (group: string, secret: Secret) => {
    if (!groups.get(group)?.push(secret)) groups.set(group, [secret]);
  };
  const spy = new Spy(trace);
  trace.frames.forEach((frame, at) => {
    const { entry, before, after } = frame;
    const { phase } = before.state;
    if (entry.input.type === "move" && entry.input.name !== "undo") {
      const sealed = trace.game.definition.phases[phase]?.sealed;
      if (sealed || secretMoves.includes(entry.input.name)) {
        add(`move in ${phase}`, (chance) => otherMove(frame, sealed ? null : secretMoves, chance));
      }
    }
    if (after.draws === before.draws) return;
    spy.step(before, entry);
    spy.draws.forEach((draw, nth) => {
      add(`${draw.kind} before ${after.state.phase}`, (chance) => {
        const other = otherOutcome(draw, trace.frames.slice(at, at + HORIZON), chance);
        return other && { entry, redraw: { nth, order: other.order }, told: other.told };
      });
    });
  });
  return [...groups.values()];
}
