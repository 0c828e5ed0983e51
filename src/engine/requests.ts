import { type Fields, objectIfEmpty, same } from "../state/plain.ts";
import { gameActions, validateAction } from "./actions.ts";
import { because } from "./causes.ts";
import { type Argument, normalized } from "./choices.ts";
import { seatOf, type Table } from "./draft.ts";
import type { Input } from "./input.ts";
import { GAME_OVER, NOT_SEATED, NOT_YOUR_TURN } from "./inputs.ts";
import { actionHasChanged } from "./meaning.ts";
import { validateMove } from "./offers.ts";
import type { AppliedRequest, Position } from "./position.ts";
import { isRefusal, type Refusal, refuse } from "./refusal.ts";

/** The answer to a request that succeeded: the number of the step that it became. */
export interface Done {
  step: number;
}

const MAX_ID_LENGTH = 64;
const STALE = refuse("stale-turn", "That turn is no longer open.");

const isId = (id: unknown): id is string | number =>
  typeof id === "string" ? id.length > 0 && id.length <= MAX_ID_LENGTH : Number.isFinite(id);

function isRepeatOf(last: AppliedRequest, name: unknown, args: unknown): boolean {
  // An empty list may have stood for empty counts.
  const comparable = (given: unknown) =>
    Object.fromEntries(
      Object.entries(given ?? {}).map(([key, value]) => [
        key,
        objectIfEmpty(normalized(value as Argument)),
      ]),
    );
  return last.name === name && same(comparable(last.args), comparable(args));
}

/**
 * Validates a user's raw `move` or `act` request. Returns the input to apply, or a refusal. If the
 * request is a retry of that user's last one, returns the same answer as before. `positionAt` gives
 * the position at the `step` that an action was chosen in, if that is still known.
 */
export function readRequest(
  table: Table,
  user: string,
  kind: "move" | "act",
  request: unknown,
  positionAt: (step: number) => Position | undefined = () => undefined,
): Input | Done | Refusal {
  const { holders, departed, state } = table.position;
  const seat = seatOf(table, user) ?? -1;
  const holder = holders[seat];
  const isObject = typeof request === "object" && request !== null && !Array.isArray(request);
  const key = kind === "move" ? "turn" : "id";
  const { name, args, step, [key]: id } = (isObject ? request : {}) as Fields;

  const known = holder ?? departed.find((earlier) => earlier.user === user);
  const last = kind === "move" ? known?.lastMove : known?.lastAction;
  const repeatsId = last?.id === id && id !== undefined;
  if (last && repeatsId && isRepeatOf(last, name, args)) return { step: last.step };
  if (!holder) return NOT_SEATED;
  if (state.over) return GAME_OVER;
  // Out of turn a client has no turn id to send, so a missing id is not a malformed request.
  if (kind === "move" && isObject && !holder.turn && (id ?? null) === null) return NOT_YOUR_TURN;
  if (!isId(id)) {
    const form = `{ ${key}, name, args }`;
    return refuse("bad-args", `Send ${form}, with a number or a short string as "${key}".`);
  }

  if (kind === "act") {
    if (repeatsId) return refuse("bad-args", "That id was used for a different action.");
    const filled = validateAction(table, seat, name, args);
    if (isRefusal(filled)) return filled;
    const own = Object.hasOwn(gameActions(table), filled.name);
    // Of the framework's actions, only `remove` names something that can change hands.
    const givesUp = filled.name === "resign" && Object.keys(filled.args).length === 0;
    const refers = (own && !givesUp) || filled.name === "remove";
    if (refers && step !== undefined && step !== state.step) {
      const before = typeof step === "number" ? positionAt(step) : undefined;
      if (!before || actionHasChanged(table, before, seat, filled.name)) {
        return because("position-changed");
      }
    }
    return { type: "act", seat, id, ...filled, ...(own && { guarded: true }) };
  }
  if (!holder.turn) return repeatsId ? STALE : NOT_YOUR_TURN;
  if (holder.turn.id !== id) return STALE;
  const filled = validateMove(holder.turn.offers, name, args);
  return isRefusal(filled) ? filled : { type: "move", seat, name: filled.name, args: filled.args };
}
