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
import { comeBack, setStatus } from "./status.ts";
import { takeBack } from "./undo.ts";

/** The actions that the framework offers in every game where they make sense. */
export interface TableActions {
  leave: Record<never, never>;
  resign: Record<never, never>;
  sitOut: Record<never, never>;
  sitIn: Record<never, never>;
  topUp: { amount: number };
  addBot: Record<never, never>;
  undo: Record<never, never>;
}

const RUN: {
  [Name in keyof TableActions]: (draft: Draft, seat: number, args: TableActions[Name]) => void;
} = {
  leave,
  resign,
  sitIn: comeBack,
  undo: takeBack,
  addBot: (draft) => sit(draft, null),
  sitOut(draft, seat) {
    const holder = holderAt(draft, seat);
    if (holder.inRound) holder.afterRound = "sitOut";
    else setStatus(draft, seat, "away");
  },
  topUp(draft, seat, { amount }) {
    const wasBroke = isBroke(draft, seat);
    topUp(draft, seat, amount);
    if (wasBroke) comeBack(draft, seat);
  },
};

function tableOffers(table: Table, seat: number): Record<keyof TableActions, unknown> {
  const { game, position } = table;
  const { joining, turnBased } = game.spec;
  const holder = holderAt(table, seat);
  const underWay = joining === "before-start" && position.state.round > 0;
  const out = playerAt(table, seat).status === "away" || holder.afterRound === "sitOut";
  const alone = heldSeats(table, ({ user }) => user !== null).length === 1;
  const range = buyInRange(table);
  const least = range && holder.banked === 0 ? range.min : 1;
  return {
    leave: !underWay,
    resign: underWay,
    sitOut: joining === "between-rounds" && !out,
    sitIn: out && !isBroke(table, seat),
    topUp: range && { amount: int(least, range.max - holder.banked) },
    addBot: turnBased && freeSeats(table) > 0 && (position.stage === "idle" || alone),
    undo: position.undo?.seat === seat && !holder.turn,
  };
}

/** What a seat may do out of turn. */
export function actionsOf(table: Table, seat: number): Offer[] {
  const { game, position } = table;
  const holder = position.holders[seat];
  if (!holder || position.state.over || holder.resigned || holder.afterRound === "leave") return [];
  const offered: Fields = tableOffers(table, seat);
  for (const [name, action] of Object.entries(game.definition.actions ?? {})) {
    offered[name] = position.state.round > 0 && action.offer(forSeat(readingOf(table), seat));
  }
  return listOffers(offered);
}

/** Carries out an action that was on offer. */
export function runAction(draft: Draft, seat: number, { name, args }: Move): void {
  const own = draft.game.definition.actions?.[name];
  if (own) own.run(forSeat(contextOf(draft), seat), copy(args));
  else RUN[name as keyof TableActions](draft, seat, args as never);
}
