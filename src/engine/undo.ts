import { copy } from "../state/plain.ts";
import { announce, type Draft, holderAt } from "./draft.ts";
import type { Input } from "./input.ts";
import type { Earlier, Position } from "./position.ts";

const MOST_UNDOS = 50;

/** Puts back the state before a seat's last move. The step and who is connected stay. */
export function takeBack(draft: Draft, seat: number): void {
  const { position } = draft;
  const earlier = position.undo?.earlier ?? [];
  const { state, turn, bank } = copy(earlier.at(-1) as Earlier);
  state.step = position.state.step;
  for (const player of state.seats) {
    player.connected = position.state.seats[player.seat]?.connected ?? false;
  }
  position.state = state;
  position.stage = "asking";
  position.undo = earlier.length > 1 ? { seat, earlier: earlier.slice(0, -1) } : null;
  // The clock runs on as if the move had never been made, or a seat could stall for ever.
  Object.assign(holderAt(draft, seat), { turn, bank });
  draft.answered = seat;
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
    // There, another seat's choice would lock the undo, and so alter this seat's open turn.
    !game.definition.phases[position.state.phase]?.sealed &&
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
  const { seat } = input;
  const { turn, bank } = holderAt({ ...draft, position: before }, seat);
  const kept = before.undo?.seat === seat ? before.undo.earlier : [];
  const earlier = [...kept, { state: before.state, turn, bank }].slice(-MOST_UNDOS);
  position.undo = { seat, earlier };
}
