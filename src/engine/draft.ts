import type { Chance } from "./chance.ts";
import type { Context, Game, Reading, Seated } from "./definition.ts";
import { type Audience, type Emitted, record, type TableEvents } from "./events.ts";
import type { Holder, OpenTurn, Position } from "./position.ts";
import type { PlayerOf, Spec } from "./spec.ts";
import type { Terms } from "./terms.ts";

/** Chips that the bank moves in the same transaction as the input. */
export interface Payment {
  kind: "buy-in" | "result" | "cash-out" | "refund";
  seat: number;
  /** Null for a bot, whose chips are the house's. */
  user: string | null;
  /** What the seat's share of the match's account gains, or loses if it is negative. */
  amount: number;
}

/** Something that rules said an audience may know. */
export interface Revealed {
  fact: unknown;
  audience: Audience | undefined;
}

/** A position with what is needed to read it. */
export interface Table {
  readonly game: Game;
  readonly terms: Terms;
  readonly position: Position;
}

/** What a seat is asked. */
export type Question = Pick<OpenTurn, "offers" | "answerTime" | "about">;

/** The changes that one input has made so far. If anything throws, they are all dropped. */
export interface Draft extends Table {
  /** The position that it started from. */
  readonly before: Position;
  readonly chance: Chance;
  /** For code that the context itself calls, and that so cannot import it. */
  readonly contextOf: (draft: Draft) => Context;
  readonly events: Emitted[];
  readonly payments: Payment[];
  readonly reveals: Revealed[];
  /** The phases entered, in order. */
  readonly entered: string[];
  /** Whether revealed facts are kept. Only the leak check reads them. */
  readonly traced: boolean;
  /** Called from inside each `reveal`, so that the leak check can see where the call is. */
  readonly onReveal: ((revealed: Revealed) => void) | undefined;
  /** What each seat is offered, once the rules have run as far as the next decision. */
  asked: Map<number, Question>;
  /** The phase to enter next, if the rules have named one. */
  jump: string | null;
  phaseEnded: boolean;
  roundEnded: boolean;
  /** How many of `events` belong to an earlier round than the one now being played. */
  roundBegunAt: number;
  /** The seat whose turn this input answered. */
  answered: number | null;
  /** Whether that seat's next turn keeps the deadline of this one. */
  clockKept: boolean;
  /** The seat whose move, action or time-out this input is. */
  actor: number | null;
  /** Whether the game's own code has handled it, as a move that was owed or as something else. */
  handled: "in turn" | "out of turn" | null;
  turnEnded: boolean;
  /** Set from the moment that the match begins to end. */
  ending: boolean;
}

/** A seat's part of the state. */
export function playerAt({ position }: Table, seat: number): PlayerOf<Spec> {
  const player = position.state.seats[seat];
  if (!player) throw new RangeError(`There is no seat ${seat}`);
  return player;
}

/** Whoever holds a seat. Throws if the seat is free. */
export function holderAt({ position }: Table, seat: number): Holder {
  const holder = position.holders[seat];
  if (!holder) throw new RangeError(`Nobody holds seat ${seat}`);
  return holder;
}

/** The seats that are taken, or those of them whose holder passes a test. */
export function heldSeats(table: Table, where?: (holder: Holder) => boolean): number[] {
  const { holders } = table.position;
  const seats: number[] = [];
  for (let seat = 0; seat < holders.length; seat++) {
    const holder = holders[seat];
    if (holder && (!where || where(holder))) seats.push(seat);
  }
  return seats;
}

/** The seat that a user holds, or null. Someone who has been removed holds none. */
export function seatOf({ position }: Table, user: string): number | null {
  const seat = position.holders.findIndex((holder) => holder?.user === user);
  return seat < 0 || position.barred?.includes(user) ? null : seat;
}

/** Whether a seat is a bot's, or is a fixed seat that a bot plays while its user is away. */
export function isPlayedByBot(table: Table, seat: number): boolean {
  if (holderAt(table, seat).user === null) return true;
  return table.game.spec.joining === "before-start" && playerAt(table, seat).status === "away";
}

/** Whether the rules say that a seat has been knocked out. */
export function isEliminated(table: Table, seat: number): boolean {
  const { eliminated } = table.game.definition;
  if (!eliminated) return false;
  const { state, version, time } = table.position;
  const player = playerAt(table, seat);
  return eliminated({ state, rules: table.terms.rules, version, now: time, seat, player });
}

/** What a hook that only reads is given. */
export function readingOf(table: Table): Reading {
  const { position, terms } = table;
  const { state, holders, version, time } = position;
  const players = state.seats.filter(
    (_, seat) => holders[seat]?.inRound && !isEliminated(table, seat),
  );
  return { state, rules: terms.rules, players, version, now: time };
}

/** Adds a seat to what a hook is about to be given. */
export function forSeat<Given extends Reading>(given: Given, seat: number): Given & Seated {
  // The object is changed in place, because copying it would be the slowest part of a move.
  const seated = given as Given & Seated;
  seated.seat = seat;
  seated.player = given.state.seats[seat] as PlayerOf<Spec>;
  return seated;
}

/** Emits one of the framework's own events, to everyone. */
export function announce<Type extends keyof TableEvents>(
  draft: Draft,
  type: Type,
  fields: TableEvents[Type],
): void {
  // Where the game has an event of this name, clients could not tell the two apart.
  if (!draft.game.spec.events.includes(type)) draft.events.push(record(type, fields));
}
