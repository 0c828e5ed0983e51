import type { Chance } from "../../engine/chance.ts";
import { type Move, type Offer, randomMove, validateMove } from "../../engine/offers.ts";
import { isRefusal } from "../../engine/refusal.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";
import type { Frame } from "../checks/trace.ts";
import { altered, assignments, type Place, valueAt } from "./fixed-secrets.ts";
import type { Pair } from "./pair.ts";
import type { PairEntry } from "./point.ts";
import { otherOutcome } from "./redraws.ts";
import type { Draw } from "./rigged-match.ts";

/** Something in a step that may be a secret. */
export interface Secret {
  frame: Frame;
  /** Secrets take turns by kind, so that a rare kind is changed as often as a common one. */
  kind: string;
  /** The option that would declare it, if nothing yet says that it is a secret. */
  undeclared?: { option: "secretMoves" | "fixedSecrets"; name: string };
  /** Makes up the step with the secret changed, if possible in a way that a viewer cannot tell. */
  change(chance: Chance, viewer: Viewer): PairEntry | undefined;
}

/** Whether a move fills in one of some offers. */
export const isOffered = (offers: readonly Offer[], { name, args }: Move) =>
  !isRefusal(validateMove(offers, name, args));

/** A move with one argument, or one item of a list, taken from another move of the same name. */
function mixed(move: Move, other: Move, chance: Chance): Move {
  const [key] = chance.shuffle(Object.keys(move.args));
  if (key === undefined) return move;
  const [was, value] = [move.args[key], other.args[key] as Move["args"][string]];
  if (!Array.isArray(was) || !Array.isArray(value) || was.length * value.length === 0) {
    return { ...move, args: { ...move.args, [key]: value } };
  }
  const [at, item] = [chance.int(was.length), chance.pick(value)];
  const list = was.map((each) => (each === item ? (was[at] as typeof item) : each)).with(at, item);
  return { ...move, args: { ...move.args, [key]: list } };
}

/** Another legal move. Mostly it differs very little, so that the two matches stay close. */
function otherMove(move: Move, offers: readonly Offer[], chance: Chance): Move | undefined {
  const named = offers.filter(({ name }) => name === move.name);
  for (let tries = 0; tries < 8 && named.length > 0; tries++) {
    const other =
      chance.int(4) > 0
        ? mixed(move, randomMove(named, chance), chance)
        : randomMove(offers, chance);
    if (!same(other, move) && isOffered(offers, other)) return other;
  }
  return undefined;
}

function choiceIn(frame: Frame, pair: Pair): Secret[] {
  const { entry, before } = frame;
  const { input } = entry;
  const { spec, definition } = pair.trace.game;
  if ((input.type !== "move" && input.type !== "act") || input.name === "undo") return [];
  if (input.type === "act" && !spec.actions.includes(input.name)) return [];
  const { seat, name, args } = input;
  const { phase } = before.state;
  const sealed = input.type === "move" && definition.phases[phase]?.sealed;
  const declared = sealed || pair.subject.secretMoves?.includes(name);
  const change = (chance: Chance) => {
    const offers =
      input.type === "move"
        ? (before.holders[seat]?.turn?.offers ?? []).filter((offer) => offer.name !== "undo")
        : pair
            .at(before)
            .actions(seat)
            .filter((offer) => spec.actions.includes(offer.name));
    const other = otherMove({ name, args }, offers, chance);
    return other && { ...entry, twinInput: { ...input, ...other } };
  };
  const undeclared = declared ? undefined : { option: "secretMoves" as const, name };
  return [{ frame, kind: `${sealed ? "choice" : name} in ${phase}`, undeclared, change }];
}

function drawsIn(frame: Frame, draws: readonly Draw[], { trace }: Pair): Secret[] {
  const { round, phase, step } = frame.after.state;
  // A later round's facts may be about the same cards after another shuffle.
  const later = () =>
    trace.frames.slice(step - 1).filter(({ after }) => after.state.round === round);
  return draws.map((draw, nth) => ({
    frame,
    kind: `${draw.kind} before ${phase}`,
    change(chance, viewer) {
      const order = otherOutcome(draw, later(), viewer, chance);
      return order && { ...frame.entry, redraw: { nth, order } };
    },
  }));
}

function fieldIn(frame: Frame, place: Place, declared: boolean): Secret {
  return {
    frame,
    kind: `field ${place.field}`,
    undeclared: declared ? undefined : { option: "fixedSecrets", name: place.field },
    change(chance) {
      const was = valueAt(frame.after, place);
      const value = altered(was, chance);
      return same(value, was) ? undefined : { ...frame.entry, rewrite: { ...place, value } };
    },
  };
}

/** A match's draws, its players' choices, and the fields that `fixedSecrets` names. */
export function secretsOf(pair: Pair, draws: ReadonlyMap<Frame, Draw[]>): Secret[] {
  const { trace, subject } = pair;
  const fixed = (subject.fixedSecrets ? assignments(trace) : [])
    .filter(({ place }) => subject.fixedSecrets?.includes(place.field))
    .flatMap(({ place, frames }) => frames.map((frame) => fieldIn(frame, place, true)));
  const played = trace.frames.flatMap((frame) => [
    ...drawsIn(frame, draws.get(frame) ?? [], pair),
    ...choiceIn(frame, pair),
  ]);
  return [...fixed, ...played];
}

/** The fields that are set when play starts and never change, as a puzzle's answer is. */
export function constantsOf({ trace }: Pair): Secret[] {
  return assignments(trace).flatMap(({ place, frames: [first, second] }) =>
    first && !second && valueAt(first.after, place) ? [fieldIn(first, place, false)] : [],
  );
}
