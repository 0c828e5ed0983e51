import type { Chance } from "../../engine/chance.ts";
import { copyPosition, type Position } from "../../engine/position.ts";
import { GameState, Seat } from "../../state/classes.ts";
import { type Fields, plain, same } from "../../state/plain.ts";
import type { Frame, Trace } from "../checks/trace.ts";

/** A field of the state, or with `seat` a field of that seat. */
export interface Place {
  seat?: number;
  field: string;
}

/** Another value that a field is given in the twin, straight after a step. */
export interface Rewrite extends Place {
  value: unknown;
}

const holderOf = ({ state }: Position, { seat }: Place) =>
  (seat === undefined ? state : state.seats[seat]) as Fields;

/** What a field holds in a position. */
export const valueAt = (position: Position, place: Place) => holderOf(position, place)[place.field];

/** A copy of a position with one field changed. */
export function rewritten(position: Position, rewrite: Rewrite): Position {
  const changed = copyPosition(position);
  holderOf(changed, rewrite)[rewrite.field] = rewrite.value;
  return changed;
}

/** A value that is a little different: two items swapped, or one number or flag changed. */
export function altered(value: unknown, chance: Chance): unknown {
  if (typeof value === "number") return value > 0 ? value - 1 : value + 1;
  if (typeof value === "boolean") return !value;
  if (typeof value === "string") return chance.shuffle([...value]).join("");
  const keys = chance.shuffle(Object.keys(value ?? {}));
  const [one, other] = keys;
  if (one === undefined) return value;
  const old = value as Fields;
  const swaps = Array.isArray(value) && other !== undefined && chance.int(2) === 0;
  const change = swaps
    ? { [one]: old[other], [other]: old[one] }
    : { [one]: altered(old[one], chance) };
  return Object.assign(Array.isArray(value) ? [...value] : { ...old }, change);
}

/** Each of a game's own fields, with the steps that gave it a value: the first of play, or later. */
export function assignments({ frames }: Trace): { place: Place; frames: Frame[] }[] {
  const played = frames.filter(({ after }) => after.state.round > 0);
  const [first] = played;
  if (!first) return [];
  const own = (holder: object, ours: object) =>
    Object.keys(holder).filter((field) => field !== "seats" && !(field in ours));
  const { state } = first.after;
  const places: Place[] = [
    ...own(state, plain(GameState)).map((field) => ({ field })),
    ...state.seats.flatMap((player, seat) =>
      own(player, plain(Seat)).map((field) => ({ seat, field })),
    ),
  ];
  return places.map((place) => ({
    place,
    frames: played.filter(
      ({ before, after }) =>
        after === first.after || !same(valueAt(before, place), valueAt(after, place)),
    ),
  }));
}
