import { copy } from "../state/plain.ts";
import { announce, type Draft, holderAt } from "./draft.ts";
import type { Input } from "./input.ts";
import type { UndoEntry } from "./position.ts";

const MAX_UNDOS = 50;

/** Restores the state before a seat's last move, except for `step` and who is connected. */
export function undoLastMove(draft: Draft, seat: number): void {
  const { position } = draft;
  const earlier = position.undo?.earlier ?? [];
  const { state, turn, bank } = copy(earlier.at(-1) as UndoEntry);
  state.step = position.state.step;
  for (const player of state.seats) {
    player.connected = position.state.seats[player.seat]?.connected ?? false;
  }
  position.state = state;
  position.stage = "asking";
  position.undo = earlier.length > 1 ? { seat, earlier: earlier.slice(0, -1) } : null;
  // Restore the turn's old clock too, or a seat could stall for ever by moving and undoing.
  Object.assign(holderAt(draft, seat), { turn, bank, suspended: undefined });
  draft.answered = seat;
  draft.clockKept = true;
  announce(draft, "undone", { seat });
}

/** After an undoable move, saves the state before it. Other inputs but `undo` clear the stack. */
export function updateUndo(draft: Draft, input: Input): void {
  const { game, position, before } = draft;
  const named = input.type === "move" || input.type === "act";
  if (named && input.name === "undo" && before.undo) return;
  // Stopping the clocks changes nothing in the game, and must not be a way to lock a take-back.
  const vote = input.type === "act" && !draft.handled && ["pause", "resume"].includes(input.name);
  if (vote || input.type === "wait" || input.type === "unpause") return;
  const undoable =
    input.type === "move" &&
    game.definition.undo?.includes(input.name) &&
    !game.definition.phases[before.state.phase]?.sealed &&
    // In a sealed phase, another seat's choice would end the undo and so change this seat's turn.
    !game.definition.phases[position.state.phase]?.sealed &&
    position.draws === before.draws &&
    draft.reveals.length === 0 &&
    !draft.roundEnded &&
    position.state.round === before.state.round &&
    !position.state.over &&
    position.state.seats.every(({ seat, status }) => status === before.state.seats[seat]?.status);
  if (!undoable) {
    position.undo = null;
    return;
  }
  const { seat } = input;
  const { turn, bank } = holderAt({ ...draft, position: before }, seat);
  const kept = before.undo?.seat === seat ? before.undo.earlier : [];
  const earlier = [...kept, { state: before.state, turn, bank }].slice(-MAX_UNDOS);
  position.undo = { seat, earlier };
}
