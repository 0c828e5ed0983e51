import { useState } from "preact/hooks";
import { isNoun } from "../../../schema/wordshift/words.ts";
import { LEVEL_TITLES } from "../../../schema/wordshift.ts";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { Glyph } from "./art.tsx";
import { Board } from "./board.tsx";
import { Controls } from "./controls.tsx";
import { Levels, Onward } from "./levels.tsx";
import { useSolved } from "./progress.ts";
import { useMoves } from "./use-moves.ts";
import { MEANINGS, type Props, ruleText } from "./words.ts";

const FEW_MOVES = 100;

function Rules({ state, played }: Props) {
  const rules = new Map(state.sentences.map((rule) => [ruleText(rule), rule]));
  const told = (type: "ruleMade" | "ruleBroken") =>
    played.flatMap((event) => (event.type === type ? ruleText(event) : []));
  return (
    <ul class="wordshift-rules" aria-label="Rules in force">
      {[...rules].map(([text, { subject, property }]) => (
        <li key={text} title={isNoun(property) ? undefined : MEANINGS[property]}>
          <Glyph noun={subject} />
          {text}
          {told("ruleMade").includes(text) && <span class="tag">new</span>}
        </li>
      ))}
      {told("ruleBroken").map((text) => (
        <li key={text} class="broken">
          <s>{text}</s>
          <span class="tag">broken</span>
        </li>
      ))}
    </ul>
  );
}

function statusOf({ state, turn, waiting, seat, session }: Props, solved: string[]): string {
  if (state.ending === "solved") {
    const all = session && seat !== null && solved.length === LEVEL_TITLES.length;
    return all ? "Solved! You have now solved every level." : "Solved!";
  }
  if (state.over) return state.movesLeft === 0 ? "No moves are left." : "Left unsolved.";
  if (state.lost) return "Nothing is YOU any more. Undo or restart to carry on.";
  if (state.seats.length === 1) {
    return session && seat !== null ? "Move with the arrows, WASD, a swipe or the pad." : "";
  }
  if (turn) return state.passed ? "Your partner passed. Your move." : "Your move.";
  const mover = state.seats[waiting[0] ?? -1];
  return mover ? `${mover.name} is to move.` : "";
}

/** A level: its board, the rules that the board spells, and the ways to move. */
export function Table(table: Props) {
  const { state, terms, session, seat } = table;
  const want = useMoves(table);
  const solved = useSolved(table);
  const seated = session !== undefined && seat !== null;
  const done = seated && solved.includes(terms.rules.level);
  const [hinted, setHinted] = useState(!done && terms.rules.level === LEVEL_TITLES[0]);
  return (
    <div class="wordshift felt">
      <div class="wordshift-head">
        <div>
          <p class="muted">
            Level {LEVEL_TITLES.indexOf(terms.rules.level) + 1} of {LEVEL_TITLES.length}
            {done && " · solved"}
            {state.movesLeft <= FEW_MOVES && ` · moves left: ${state.movesLeft}`}
          </p>
          <h2>{state.title}</h2>
        </div>
        <div class="row">
          <button
            type="button"
            class="button"
            aria-expanded={hinted}
            onClick={() => setHinted(!hinted)}
          >
            Hint
          </button>
          {seated && <Levels table={table} solved={solved} />}
        </div>
        {done && !state.over && <Onward table={table} solved={solved} />}
      </div>
      {hinted && <p class="wordshift-hint">{state.hint}</p>}
      <Board table={table} onSwipe={want} />
      <p class={`wordshift-status${state.lost && !state.over ? " lost" : ""}`} role="status">
        {statusOf(table, solved)}
      </p>
      {seated && !state.over && <Controls table={table} want={want} />}
      {done && state.over && (
        <div class="wordshift-controls wordshift-onward">
          <Onward table={table} solved={solved} />
        </div>
      )}
      <div class="wordshift-side">
        <h3>Rules in force</h3>
        <Rules {...table} />
        {state.seats.length > 1 && (
          <div class="row">
            {state.seats.map((player) => (
              <SeatPlate key={player.seat} player={player} table={table} />
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
