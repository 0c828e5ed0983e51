// A move names things by where they are, so it can mean something else by the time that it arrives.
// Only a seat's own view is compared here, so a refusal tells it nothing that it could not see.

import { type Fields, same } from "../state/plain.ts";
import { project } from "../state/view.ts";
import { type Draft, forSeat, readingOf, type Table } from "./draft.ts";
import type { Position } from "./position.ts";

/** What a seat sees of the game itself: its view, less the step and who holds each seat. */
function gameView({ game }: Table, { state }: Position, seat: number) {
  const { step: _, seats, ...rest } = project(game.spec.shape, state, seat);
  const players = (seats as Fields[]).map(({ name, kind, status, connected, ...own }) => own);
  return { players, rest };
}

/** Whether some list has changed in any other way than by growing at its end. */
function hasShifted(before: unknown, after: unknown): boolean {
  if (typeof before !== "object" || before === null) return false;
  if (Array.isArray(before)) {
    return !Array.isArray(after) || !same(before, after.slice(0, before.length));
  }
  return Object.entries(before).some(([key, value]) => hasShifted(value, Object(after)[key]));
}

/** Whether the lists in a seat's own part of the state, such as its hand, have shifted. */
export function ownListsShifted(table: Table, before: Position, seat: number): boolean {
  const own = (position: Position) => gameView(table, position, seat).players[seat];
  return hasShifted(own(before), own(table.position));
}

/** Whether this input may have changed what the moves of another seat's open turn mean. */
export function turnHasChanged(draft: Draft, seat: number, optional: boolean): boolean {
  if (draft.handled === null) return false;
  const before = gameView(draft, draft.before, seat);
  const after = gameView(draft, draft.position, seat);
  if (optional || draft.handled === "out of turn") return !same(before, after);
  // Seats that owe moves side by side must not cancel each other's by merely making them.
  return !same(before.players[seat], after.players[seat]) || hasShifted(before.rest, after.rest);
}

/** Whether an action means something else now than it did in an earlier position. */
export function actionHasChanged(table: Table, before: Position, seat: number, name: string) {
  const action = table.game.definition.actions?.[name];
  const meaning = (position: Position) => {
    if (!action) return position.holders.map((holder) => holder?.user);
    const reading = forSeat(readingOf({ game: table.game, terms: table.terms, position }), seat);
    return action.about ? action.about(reading) : gameView(table, position, seat);
  };
  return !same(meaning(before), meaning(table.position));
}
