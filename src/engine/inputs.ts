import { copy } from "../state/plain.ts";
import { actionsOf, runAction } from "./actions.ts";
import { checkBuyIn } from "./chips.ts";
import { contextOf } from "./context.ts";
import { announce, type Draft, forSeat, holderAt, playerAt, type Table } from "./draft.ts";
import { abandon } from "./endings.ts";
import type { Input } from "./input.ts";
import { dropIllegalChoices } from "./migration.ts";
import { type Move, randomMove, validateMove } from "./offers.ts";
import { currentPhase } from "./phases.ts";
import type { Holder, OpenTurn } from "./position.ts";
import { isRefusal, quote, type Refusal, refuse } from "./refusal.ts";
import { freeSeats, leave, sit } from "./seats.ts";
import { markPresent, setStatus } from "./status.ts";
import { undoLastMove } from "./undo.ts";

type InputOf<Type> = Extract<Input, { type: Type }>;

/** The refusal for a user who holds no seat in the match. */
export const NOT_SEATED = refuse("not-seated", "You have no seat in this match.");
/** The refusal for a move by a seat that has no open turn. */
export const NOT_YOUR_TURN = refuse("not-your-turn", "It is not your turn.");
/** The refusal for any input once the match has ended. */
export const GAME_OVER = refuse("game-over", "The game is over.");
const NOT_DUE = refuse("stale-turn", "That is not due.");

/** The refusal that a user would get on trying to sit down, or undefined if they may. */
export function checkSit(table: Table, { user, buyIn }: InputOf<"sit">): Refusal | undefined {
  if (table.position.state.over) return GAME_OVER;
  if (table.position.holders.some((holder) => holder?.user === user.id)) {
    return refuse("bad-args", "You already have a seat in this match.");
  }
  if (freeSeats(table) <= 0) return refuse("not-seated", "The match is full: no seat is free.");
  return checkBuyIn(table, buyIn);
}

/** Runs a move that was offered. In a sealed phase, stores it until everyone has chosen. */
function runMove(draft: Draft, seat: number, move: Move): void {
  const phase = currentPhase(draft);
  draft.answered = seat;
  if (move.name === "undo" && draft.position.undo?.seat === seat) undoLastMove(draft, seat);
  else if (phase.sealed) holderAt(draft, seat).choice = move;
  else phase.moves?.[move.name]?.(forSeat(contextOf(draft), seat), copy(move.args));
}

/** Announces a time-out and marks the user away. A connected user in a fixed seat may miss one. */
function recordTimeout(draft: Draft, seat: number, { since }: OpenTurn): void {
  const holder = holderAt(draft, seat);
  const player = playerAt(draft, seat);
  // Turns that share a clock (see `keepClock`) time out one by one, but count as one miss.
  if (holder.missed === since || holder.afterRound === "leave" || player.status === "away") return;
  announce(draft, "timedOut", { seat });
  const absent =
    holder.missed !== null || !player.connected || draft.game.spec.joining !== "before-start";
  holder.missed = since;
  if (absent && holder.user !== null) setStatus(draft, seat, "away");
}

/** Makes the phase's `timeout` move, or a random one, for a seat whose time has run out. */
function timeOut(draft: Draft, seat: number, turn: OpenTurn): void {
  recordTimeout(draft, seat, turn);
  draft.answered = seat;
  const { timeout } = currentPhase(draft);
  const offers = turn.offers.filter(({ name }) => !(name === "undo" && draft.position.undo));
  const chosen = timeout
    ? timeout(forSeat(contextOf(draft), seat))
    : randomMove(offers, draft.chance);
  if (chosen === null) return;
  const move = validateMove(offers, chosen.name, chosen.args);
  if (isRefusal(move)) throw new Error(`The move for a time-out is not legal: ${move.message}`);
  runMove(draft, seat, move);
}

function move(draft: Draft, input: InputOf<"move">, holder: Holder): Refusal | undefined {
  const { position, game } = draft;
  if (!holder.turn || (holder.resigned && !input.bot)) return NOT_YOUR_TURN;
  const filled = validateMove(holder.turn.offers, input.name, input.args);
  if (isRefusal(filled)) return filled;
  if (!input.bot) {
    holder.lastMove = { id: holder.turn.id, ...filled, step: position.state.step };
    holder.missed = null;
    position.heardAt = position.time;
    const away = playerAt(draft, input.seat).status === "away";
    if (away && game.spec.joining === "before-start") markPresent(draft, input.seat);
  }
  runMove(draft, input.seat, filled);
  return undefined;
}

function act(draft: Draft, input: InputOf<"act">, holder: Holder): Refusal | undefined {
  const filled = validateMove(actionsOf(draft, input.seat), input.name, input.args);
  if (isRefusal(filled)) return filled;
  holder.lastAction = { id: input.id, ...filled, step: draft.position.state.step };
  draft.position.heardAt = draft.position.time;
  runAction(draft, input.seat, filled);
  return undefined;
}

function back(draft: Draft, { seat }: InputOf<"back">, holder: Holder): Refusal | undefined {
  if (holder.resigned || playerAt(draft, seat).status !== "away") return NOT_DUE;
  draft.position.heardAt = draft.position.time;
  markPresent(draft, seat);
  return undefined;
}

function command(draft: Draft, { seat, name, data }: InputOf<"command">): Refusal | undefined {
  const { commands = {} } = draft.game.definition;
  if (!Object.hasOwn(commands, name)) return refuse("unknown-move", `${quote(name)} is unknown.`);
  if (draft.position.stage === "idle") return refuse("not-your-turn", "Play has not started.");
  draft.position.heardAt = draft.position.time;
  return commands[name]?.(forSeat(contextOf(draft), seat), copy(data));
}

/** Applies an input to a draft, or refuses it. The caller then runs the phases with `runPhases`. */
export function runInput(draft: Draft, input: Input): Refusal | undefined {
  const { game, position } = draft;
  if (position.state.over) return GAME_OVER;
  if ("seat" in input) {
    const holder = position.holders[input.seat];
    if (!holder) return NOT_SEATED;
    if (input.type === "move") return move(draft, input, holder);
    if (input.type === "act") return act(draft, input, holder);
    if (input.type === "command") return command(draft, input);
    if (input.type === "back") return back(draft, input, holder);
    if (input.type === "lapse") leave(draft, input.seat);
    else if (holder.turn) timeOut(draft, input.seat, holder.turn);
    else return NOT_YOUR_TURN;
    return undefined;
  }
  switch (input.type) {
    case "sit": {
      const refusal = checkSit(draft, input);
      if (refusal) return refusal;
      position.heardAt = position.time;
      sit(draft, input.user, input.buyIn);
      return undefined;
    }
    case "bots":
      if (position.botsOwed === 0) return NOT_DUE;
      for (; position.botsOwed > 0; position.botsOwed--) sit(draft, null);
      return undefined;
    case "resume":
      if (position.stage !== "paused") return NOT_DUE;
      position.stage = "closing";
      return undefined;
    case "alarm":
      if (!game.definition.alarm || position.stage === "idle") return NOT_DUE;
      game.definition.alarm.ring(contextOf(draft));
      return undefined;
    case "abandon":
      abandon(draft);
      return undefined;
    case "upgrade":
      if (input.version <= position.nextVersion || input.version > game.version) return NOT_DUE;
      position.nextVersion = input.version;
      return undefined;
    case "migrate":
      dropIllegalChoices(draft);
      return undefined;
    default:
      return refuse("unknown-move", "There is no such input.");
  }
}
