import { copy, type Fields } from "../state/plain.ts";
import { buyInRange, isBroke, topUp } from "./chips.ts";
import { contextOf } from "./context.ts";
import {
  type Draft,
  forSeat,
  heldSeats,
  holderAt,
  playerAt,
  readingOf,
  type Table,
} from "./draft.ts";
import { resign } from "./endings.ts";
import { int, listOffers, type Move, type Offer } from "./offers.ts";
import { freeSeats, leave, sit } from "./seats.ts";
import { markPresent, setStatus } from "./status.ts";
import { undoLastMove } from "./undo.ts";

/** The built-in actions, with their arguments. Each is offered only where it applies. */
export interface TableActions {
  leave: Record<never, never>;
  resign: Record<never, never>;
  sitOut: Record<never, never>;
  sitIn: Record<never, never>;
  topUp: { amount: number };
  addBot: Record<never, never>;
  undo: Record<never, never>;
}

const HANDLERS: {
  [Name in keyof TableActions]: (draft: Draft, seat: number, args: TableActions[Name]) => void;
} = {
  leave,
  resign,
  sitIn: markPresent,
  undo: undoLastMove,
  addBot: (draft) => sit(draft, null),
  sitOut(draft, seat) {
    const holder = holderAt(draft, seat);
    if (holder.inRound) holder.afterRound = "sitOut";
    else setStatus(draft, seat, "away");
  },
  topUp(draft, seat, { amount }) {
    const wasBroke = isBroke(draft, seat);
    topUp(draft, seat, amount);
    if (wasBroke) markPresent(draft, seat);
  },
};

function builtInOffers(table: Table, seat: number): Record<keyof TableActions, unknown> {
  const { game, position } = table;
  const { joining, turnBased } = game.spec;
  const holder = holderAt(table, seat);
  const started = joining === "before-start" && position.state.round > 0;
  const sittingOut = playerAt(table, seat).status === "away" || holder.afterRound === "sitOut";
  const oneUser = heldSeats(table, ({ user }) => user !== null).length === 1;
  const range = buyInRange(table);
  const minTopUp = range && holder.banked === 0 ? range.min : 1;
  return {
    leave: !started,
    resign: started,
    sitOut: joining === "between-rounds" && !sittingOut,
    sitIn: sittingOut && !isBroke(table, seat),
    topUp: range && { amount: int(minTopUp, range.max - holder.banked) },
    addBot: turnBased && freeSeats(table) > 0 && (position.stage === "idle" || oneUser),
    undo: position.undo?.seat === seat && !holder.turn,
  };
}

/** The actions, built-in and the game's own, that a seat may take now, even out of turn. */
export function actionsOf(table: Table, seat: number): Offer[] {
  const { game, position } = table;
  const holder = position.holders[seat];
  if (!holder || position.state.over || holder.resigned || holder.afterRound === "leave") return [];
  const offered: Fields = builtInOffers(table, seat);
  for (const [name, action] of Object.entries(game.definition.actions ?? {})) {
    offered[name] = position.state.round > 0 && action.offer(forSeat(readingOf(table), seat));
  }
  return listOffers(offered);
}

/** Runs an action that was offered. A game's own replaces a built-in one of the same name. */
export function runAction(draft: Draft, seat: number, { name, args }: Move): void {
  const custom = draft.game.definition.actions?.[name];
  if (custom) custom.run(forSeat(contextOf(draft), seat), copy(args));
  else HANDLERS[name as keyof TableActions](draft, seat, args as never);
}
