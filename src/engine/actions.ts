import { copy, type Fields } from "../state/plain.ts";
import { buyInRange, isBroke, topUp } from "./chips.ts";
import { int, one } from "./choices.ts";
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
import { abandon, resign } from "./endings.ts";
import { awaitsHost, checkStart, hostSeat, remove, start } from "./host.ts";
import type { Input } from "./input.ts";
import { ownListsShifted } from "./meaning.ts";
import { assertNoRefusal } from "./moves.ts";
import { listOffers, type Offer, validateMove } from "./offers.ts";
import { freeSeats, leave, sit } from "./seats.ts";
import { markPresent, setStatus } from "./status.ts";
import { voteOnPause, voters } from "./stops.ts";
import { isSlow } from "./terms.ts";
import { undoLastMove } from "./undo.ts";

/** The built-in actions, with their arguments. Each is offered only where it applies. */
export interface TableActions {
  /** Gives up a seat before play starts, or at a table where people come and go. */
  leave: Record<never, never>;
  /** Gives up a match with fixed seats. The seat cannot win, and loses its stake. */
  resign: Record<never, never>;
  /** Keeps a seat at a table, and skips the next rounds. */
  sitOut: Record<never, never>;
  /** Returns to play after sitting out or being away. */
  sitIn: Record<never, never>;
  /** Brings more chips from the wallet to a cash table. */
  topUp: { amount: number };
  /** Gives a free seat to a bot. */
  addBot: Record<never, never>;
  /** Takes back a move that the rules list in `undo`, when the seat no longer has a turn. */
  undo: Record<never, never>;
  /** Asks for the clocks to stop, in a match that has turns and a clock and is not rated. */
  pause: Record<never, never>;
  /** Withdraws a request for a pause. */
  resume: Record<never, never>;
  /** Lets the host start play. */
  start: Record<never, never>;
  /** Lets the host remove a seat's holder for good, before play starts. */
  remove: { seat: number };
  /** Lets the host, or the maker of a slow table, close it before play starts. */
  cancel: Record<never, never>;
}

/** What each built-in action means, for a client that has never seen it. */
export const ACTION_MEANINGS: Record<keyof TableActions, string> = {
  leave: "Give up your seat: at once, or at a table when the round ends.",
  resign: "Give up the match. You cannot win it, and you lose your stake.",
  sitOut: "Keep your seat, and skip the next rounds.",
  sitIn: "Play again.",
  topUp: "Bring `amount` more chips from your wallet to the table.",
  addBot: "Give a free seat to a bot.",
  undo: "Take your last move back.",
  pause: "Ask for the clocks to stop, or agree to that. They stop once everyone has.",
  resume: "Withdraw your wish for a pause. The clocks start again once everyone has.",
  start: "As the host, start play with those who have sat down.",
  remove: "As the host, remove whoever holds `seat`, before play starts.",
  cancel: "Close the table before play starts. Everyone gets their chips back.",
};

const HANDLERS: {
  [Name in keyof TableActions]: (draft: Draft, seat: number, args: TableActions[Name]) => void;
} = {
  leave,
  resign: (draft, seat) => resign(draft, seat),
  start,
  remove: (draft, _host, { seat }) => remove(draft, seat),
  cancel: (draft) => abandon(draft, [], "cancelled"),
  pause: (draft, seat) => voteOnPause(draft, seat, true),
  resume: (draft, seat) => voteOnPause(draft, seat, false),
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
  const { game, terms, position } = table;
  const { joining, turnBased } = game.spec;
  const holder = holderAt(table, seat);
  const started = joining === "before-start" && position.state.round > 0;
  const sittingOut = playerAt(table, seat).status === "away" || holder.afterRound === "sitOut";
  const oneUser = () => heldSeats(table, ({ user }) => user !== null).length === 1;
  const range = buyInRange(table);
  const minTopUp = range && holder.banked === 0 ? range.min : 1;
  // A whole tournament may be waiting for a rated match.
  const mayPause = turnBased && terms.turnSeconds > 0 && !terms.rated && position.stage !== "idle";
  const hosting = awaitsHost(table) && hostSeat(table) === seat;
  const hasRoom = position.holders.includes(null) && freeSeats(table) > 0;
  const mayAddBot =
    hasRoom && (awaitsHost(table) ? hosting : position.stage === "idle" || oneUser());
  const madeIt = position.maker === holder.user && position.state.round === 0 && !position.named;
  return {
    leave: !started,
    resign: started,
    sitOut: joining === "between-rounds" && !sittingOut,
    sitIn: sittingOut && !isBroke(table, seat),
    topUp: range && { amount: int(minTopUp, range.max - holder.banked) },
    addBot: turnBased && !terms.rated && mayAddBot,
    undo: position.undo?.seat === seat && !holder.turn,
    pause: mayPause && !holder.wantsPause && voters(table).includes(seat),
    resume: holder.wantsPause,
    start: hosting && position.botsOwed === 0 && heldSeats(table).length >= game.spec.seats.min,
    remove: hosting && { seat: one(heldSeats(table).filter((other) => other !== seat)) },
    cancel: hosting || (madeIt && isSlow(terms)),
  };
}

const isBareResign = ({ name, args }: Pick<Offer, "name"> & { args: object }) =>
  name === "resign" && Object.keys(args).length === 0;

/** A game's own actions. Until play starts it has none, so they cannot replace the host's. */
export const gameActions = ({ game, position }: Table) =>
  (position.state.round > 0 && game.definition.actions) || {};

function gameOffers(table: Table, seat: number): Fields {
  const offered: Fields = {};
  for (const [name, action] of Object.entries(gameActions(table))) {
    offered[name] = action.offer(forSeat(readingOf(table), seat));
  }
  return offered;
}

/** The actions, built-in and the game's own, that a seat may take now, even out of turn. */
export function actionsOf(table: Table, seat: number): Offer[] {
  const { position } = table;
  const holder = position.holders[seat];
  if (!holder || position.state.over || holder.resigned || holder.afterRound === "leave") return [];
  const builtIn = builtInOffers(table, seat);
  const mayResign = builtIn.resign;
  const hasOwn = table.game.definition.actions !== undefined;
  const offers = listOffers(hasOwn ? Object.assign(builtIn, gameOffers(table, seat)) : builtIn);
  // A game may have its own way to resign, but giving up needs nobody's consent.
  if (mayResign && !offers.some(isBareResign)) offers.push({ name: "resign", args: {} });
  return offers;
}

/** Checks a client's action against what its seat may do. Returns a clean copy of it, or a refusal. */
export function validateAction(table: Table, seat: number, name: unknown, args: unknown) {
  const early = name === "start" ? checkStart(table, seat) : undefined;
  return early ?? validateMove(actionsOf(table, seat), name, args);
}

/** Runs an action that was offered. A game's own replaces a built-in one of the same name. */
export function runAction(draft: Draft, input: Extract<Input, { type: "act" }>): void {
  const { seat, name, args, guarded } = input;
  const custom = gameActions(draft)[name];
  const givesUp = isBareResign(input) && !listOffers(gameOffers(draft, seat)).some(isBareResign);
  if (!custom || givesUp) {
    HANDLERS[name as keyof TableActions](draft, seat, args as never);
    return;
  }
  draft.handled = "out of turn";
  assertNoRefusal(draft, name, custom.run(forSeat(contextOf(draft), seat), copy(args)));
  for (const other of guarded ? heldSeats(draft, ({ choice }) => choice !== null) : []) {
    if (ownListsShifted(draft, draft.before, other)) holderAt(draft, other).choice = null;
  }
}
