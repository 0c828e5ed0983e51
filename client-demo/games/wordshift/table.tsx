import { useState } from "preact/hooks";
import { DIRECTIONS, isNoun } from "../../../schema/wordshift/words.ts";
import { LEVEL_TITLES } from "../../../schema/wordshift.ts";
import { Icon } from "../../design/icon.tsx";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { Glyph } from "./art.tsx";
import { Board } from "./board.tsx";
import { Levels } from "./levels.tsx";
import { allows, useMoves, type Wish } from "./use-moves.ts";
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

function statusOf({ state, turn, waiting, seat, session }: Props): string {
  if (state.ending === "solved") {
    return state.title === LEVEL_TITLES.at(-1) ? "Solved. That was the last level." : "Solved!";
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

function Controls({ table, want }: { table: Props; want(wish: Wish): void }) {
  // A disabled button would drop the keyboard's focus on each of a partner's turns.
  const press = (wish: Wish) => ({
    "aria-disabled": !allows(table, wish),
    onClick: () => want(wish),
  });
  return (
    <div class="wordshift-controls">
      <div class="wordshift-pad">
        {DIRECTIONS.map((direction) => (
          <button
            key={direction}
            type="button"
            class={`button ${direction}`}
            aria-label={`Step ${direction}`}
            {...press(direction)}
          >
            <Icon name="next" />
          </button>
        ))}
      </div>
      <div class="row">
        <button
          type="button"
          class={table.state.lost ? "button primary" : "button"}
          {...press("undo")}
        >
          Undo <kbd>Z</kbd>
        </button>
        <button type="button" class="button" {...press("restart")}>
          Restart <kbd>R</kbd>
        </button>
        {table.state.seats.length > 1 && (
          <button type="button" class="button" {...press("pass")}>
            Pass <kbd>P</kbd>
          </button>
        )}
      </div>
    </div>
  );
}

/** A level: its board, the rules that the board spells, and the ways to move. */
export function Table(table: Props) {
  const { state, terms, session, seat } = table;
  const want = useMoves(table);
  const [hinted, setHinted] = useState(terms.rules.level === LEVEL_TITLES[0]);
  const seated = session !== undefined && seat !== null;
  return (
    <div class="wordshift felt">
      <div class="wordshift-head">
        <div>
          <p class="muted">
            Level {LEVEL_TITLES.indexOf(terms.rules.level) + 1} of {LEVEL_TITLES.length}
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
          {seated && <Levels table={table} />}
        </div>
      </div>
      {hinted && <p class="wordshift-hint">{state.hint}</p>}
      <Board table={table} onSwipe={want} />
      <p class={`wordshift-status${state.lost && !state.over ? " lost" : ""}`} role="status">
        {statusOf(table)}
      </p>
      {seated && !state.over && <Controls table={table} want={want} />}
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
