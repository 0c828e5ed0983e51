import type { Chance } from "../../engine/chance.ts";
import { type Move, randomMove } from "../../engine/offers.ts";
import { same } from "../../state/plain.ts";
import { show } from "../checks/difference.ts";
import type { Subject } from "../checks/options.ts";
import type { Entry, Frame, Trace } from "../checks/trace.ts";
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

function partsOf(fact: unknown, parts: Set<string>): void {
  parts.add(JSON.stringify(fact));
  if (typeof fact !== "object" || fact === null) return;
  for (const part of Object.values(fact)) partsOf(part, parts);
}

/** The places in a shuffle whose items some seat, or else everyone, is soon shown. */
function dealtPlaces(items: readonly unknown[], frames: readonly Frame[]): number[] {
  const reveals = frames.flatMap(({ step }) => step.reveals);
  const texts = items.map((item) => JSON.stringify(item));
  for (const told of [reveals.filter(({ audience }) => audience !== undefined), reveals]) {
    const parts = new Set<string>();
    // Later facts may be about the same cards after another shuffle.
    for (const { fact } of told) if (parts.size < items.length / 2) partsOf(fact, parts);
    const places = [...texts.keys()].filter((place) => parts.has(texts[place] as string));
    if (places.length > 0) return places;
  }
  return [];
}

/** A place near the top or the bottom, as rules deal from one or the other. */
function nearAnEnd(length: number, chance: Chance): number {
  const depth = chance.int(1 + chance.int(1 + chance.int(length)));
  return chance.pick([depth, length - 1 - depth]);
}

function otherOutcome(draw: Draw, later: readonly Frame[], chance: Chance) {
  if (!("items" in draw)) {
    if (draw.count < 2) return undefined;
    const to = (draw.got + 1 + chance.int(draw.count - 1)) % draw.count;
    const first = draw.kind === "die" ? 1 : 0;
    return {
      from: 0,
      to,
      told: `chance.${draw.kind} gives ${to + first}, not ${draw.got + first}`,
    };
  }
  const { items } = draw;
  if (items.length < 2) return undefined;
  const dealt = draw.kind === "pick" ? [draw.got] : dealtPlaces(items, later);
  const guess = draw.kind === "shuffle" && (dealt.length === 0 || chance.int(4) === 0);
  const from = guess ? nearAnEnd(items.length, chance) : chance.pick(dealt);
  const others = [...items.keys()].filter((place) => !same(items[place], items[from]));
  if (others.length === 0) return undefined;
  const to = chance.pick(others);
  const [was, now] = [show(items[from]), show(items[to])];
  const swap = `${was} and ${now} swap places ${from} and ${to} of a shuffle`;
  return { from, to, told: draw.kind === "pick" ? `chance.pick gives ${now}, not ${was}` : swap };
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
        return (
          other && { entry, redraw: { nth, from: other.from, to: other.to }, told: other.told }
        );
      });
    });
  });
  return [...groups.values()];
}
