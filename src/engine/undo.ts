import { copy } from "../state/plain.ts";
import { announce, type Draft } from "./draft.ts";
import type { Input } from "./input.ts";
import type { Position } from "./position.ts";

const MOST_UNDOS = 50;

/** Puts back the state before a seat's last move. The step and who is connected stay. */
export function takeBack(draft: Draft, seat: number): void {
  const { position } = draft;
  const states = position.undo?.states ?? [];
  const earlier = copy(states.at(-1) as Position["state"]);
  earlier.step = position.state.step;
  for (const player of earlier.seats) {
    player.connected = position.state.seats[player.seat]?.connected ?? false;
  }
  position.state = earlier;
  position.stage = "asking";
  position.undo = states.length > 1 ? { seat, states: states.slice(0, -1) } : null;
  draft.clockKept = true;
  announce(draft, "undone", { seat });
}

/** Remembers the state before a move that can be taken back. Anything else locks what is kept. */
export function updateUndo(draft: Draft, before: Position, input: Input): void {
  const { game, position } = draft;
  const named = input.type === "move" || input.type === "act";
  if (named && input.name === "undo" && before.undo) return;
  const fair =
    input.type === "move" &&
    game.definition.undo?.includes(input.name) &&
    !game.definition.phases[before.state.phase]?.sealed &&
    position.draws === before.draws &&
    draft.reveals.length === 0 &&
    !draft.roundEnded &&
    position.state.round === before.state.round &&
    !position.state.over &&
    position.state.seats.every(({ seat, status }) => status === before.state.seats[seat]?.status);
  if (!fair) {
    position.undo = null;
    return;
  }
  const earlier = before.undo?.seat === input.seat ? before.undo.states : [];
  position.undo = { seat: input.seat, states: [...earlier, before.state].slice(-MOST_UNDOS) };
}
