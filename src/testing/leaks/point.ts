// A pair is a match and its twin, in which one secret is different. A viewer is blind for as long
// as the rules have revealed the same facts to them in both. Blind viewers must be sent the same.

import type { Input } from "../../engine/input.ts";
import type { Position } from "../../engine/position.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";
import type { Difference } from "../checks/difference.ts";
import type { Finding } from "../checks/report.ts";
import { type Entry, nameOf } from "../checks/trace.ts";
import type { Rewrite } from "./fixed-secrets.ts";
import type { Redraw } from "./rigged-match.ts";

/** An input for both matches of a pair, with whatever is to be different in the twin. */
export interface PairEntry extends Entry {
  twinInput?: Input;
  redraw?: Redraw;
  rewrite?: Rewrite;
}

/** The positions of a match and of its twin. */
export interface Positions {
  real: Position;
  twin: Position;
}

/** Where a match and its twin stand after some steps. A point is never changed once it is made. */
export interface Point extends Positions {
  /** The point before, and the entry that led from it to this one. */
  from?: { point: Point; entry: PairEntry };
  /** The viewers who have been told nothing that differs between the two matches. */
  blind: readonly Viewer[];
  /** The first thing that was different in the twin, in words. */
  change?: string;
  /** The positions just after two items of a shuffle were swapped, if that was the change. */
  swapped?: Positions;
  /** Whether a blind viewer saw the change that this step made, and it was taken to be public. */
  seen?: boolean;
  /** What went wrong in the step that led here. */
  finding?: Finding;
}

const choicesIn = ({ holders }: Position) => holders.map((holder) => holder?.choice);

/** The blind viewers who are there to be sent something: the spectator, and seats that are held. */
export const watching = ({ blind, real }: Point) =>
  blind.filter((viewer) => viewer === null || real.holders[viewer]);

/** Whether the two matches differ, and somebody who is watching does not know how. */
export const holdsSecret = (point: Point) =>
  watching(point).length > 0 &&
  !(same(point.real.state, point.twin.state) && same(choicesIn(point.real), choicesIn(point.twin)));

/** The points that lead to one, oldest first, leaving out the one that the pair started from. */
export function pathTo(last: Point): Point[] {
  const path: Point[] = [];
  for (let point = last; point.from; point = point.from.point) path.push(point);
  return path.reverse();
}

/** The entries that lead to a point from the start of its pair. */
export const entriesTo = (point: Point) =>
  pathTo(point).flatMap(({ from }) => (from ? [from.entry] : []));

/** Describes a difference that a blind viewer can see, and says how to put it right. */
export function leakAt(point: Point, viewer: Viewer, found: Difference, advice?: string): Finding {
  const { path, one, other } = found;
  const call = viewer === null ? "reveal(fact)" : `reveal(fact, ${viewer})`;
  const hide = path.startsWith("view") ? "hide the field with @filter" : "keep it from them";
  const message =
    `A secret reaches ${nameOf(viewer)}: ${path} is ${one}, but ${other} if ${point.change}. ` +
    (advice ?? `If they may not know it, ${hide}. If they may, call ${call} where they learn it`);
  return { check: "leaks", message, step: point.real.state.step, viewer, path };
}
