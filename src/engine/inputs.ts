import { copy } from "../state/plain.ts";
import { runAction, validateAction } from "./actions.ts";
import { because } from "./causes.ts";
import { checkBuyIn } from "./chips.ts";
import { contextOf } from "./context.ts";
import { type Draft, forSeat, playerAt, type Table } from "./draft.ts";
import { abandon, endGame } from "./endings.ts";
import { remove } from "./host.ts";
import type { Input } from "./input.ts";
import { dropIllegalChoices } from "./migration.ts";
import { runMove } from "./moves.ts";
import { validateMove } from "./offers.ts";
import type { Holder } from "./position.ts";
import { isRefusal, quote, type Refusal, refuse } from "./refusal.ts";
import { freeSeats, leave, seatNamedFor, sit } from "./seats.ts";
import { markPresent } from "./status.ts";
import { dropVotes, loneUser, startClocks, waitForUser } from "./stops.ts";
import { timeOut } from "./timeouts.ts";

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
  const { state, holders, barred, named } = table.position;
  if (state.over) return GAME_OVER;
  if (barred?.includes(user.id)) return because("removed");
  if (holders.some((holder) => holder?.user === user.id)) return because("already-seated");
  if (freeSeats(table) === 0 && seatNamedFor(table, user.id) === undefined) {
    const kept = named?.only && state.round === 0 && holders.includes(null);
    return because(kept ? "seats-kept" : "match-full");
  }
  return checkBuyIn(table, buyIn);
}

function move(draft: Draft, input: InputOf<"move">, holder: Holder): Refusal | undefined {
  const { position, game } = draft;
  if (!holder.turn || (holder.resigned && !input.bot)) return NOT_YOUR_TURN;
  const filled = validateMove(holder.turn.offers, input.name, input.args);
  if (isRefusal(filled)) return filled;
  if (!input.bot) {
    holder.lastMove = {
      id: holder.turn.id,
      name: filled.name,
      args: filled.args,
      step: position.state.step,
    };
    holder.missed = null;
    position.heardAt = position.time;
    // Playing on turns a pause down.
    if (!position.stop && !holder.wantsPause) dropVotes(draft);
    const away = playerAt(draft, input.seat).status === "away";
    if (away && game.spec.joining === "before-start") markPresent(draft, input.seat);
  }
  runMove(draft, input.seat, filled);
  return undefined;
}

function act(draft: Draft, input: InputOf<"act">, holder: Holder): Refusal | undefined {
  const filled = validateAction(draft, input.seat, input.name, input.args);
  if (isRefusal(filled)) return filled;
  holder.lastAction = { id: input.id, ...filled, step: draft.position.state.step };
  draft.position.heardAt = draft.position.time;
  runAction(draft, { ...input, ...filled });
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
  if (draft.position.stage === "idle") return because("not-started");
  if (draft.position.stop) return because("paused");
  draft.handled = "in turn";
  draft.position.heardAt = draft.position.time;
  return commands[name]?.(forSeat(contextOf(draft), seat), copy(data)) ?? undefined;
}

/** Applies an input to a draft, or refuses it. The caller then runs the phases with `runPhases`. */
export function runInput(draft: Draft, input: Input): Refusal | undefined {
  const { game, position } = draft;
  if (position.state.over) return GAME_OVER;
  if ("seat" in input) {
    const holder = position.holders[input.seat];
    if (!holder) return NOT_SEATED;
    draft.actor = input.seat;
    if (input.type === "move") return move(draft, input, holder);
    if (input.type === "act") return act(draft, input, holder);
    if (input.type === "command") return command(draft, input);
    if (input.type === "back") return back(draft, input, holder);
    if (input.type === "walkover") endGame(draft, { winners: [input.seat], reason: "resigned" });
    else if (input.type === "lapse") leave(draft, input.seat);
    else if (input.type === "kick") remove(draft, input.seat);
    else if (holder.turn) timeOut(draft, input, holder.turn);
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
      draft.handled = "in turn";
      game.definition.alarm.ring(contextOf(draft));
      return undefined;
    case "abandon":
      abandon(draft, input.winners);
      return undefined;
    case "wait": {
      const seat = loneUser(draft);
      if (seat === undefined || position.stop) return NOT_DUE;
      waitForUser(draft, seat);
      return undefined;
    }
    case "unpause":
      if (!position.stop) return NOT_DUE;
      if (input.back) position.heardAt = position.time;
      startClocks(draft);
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
