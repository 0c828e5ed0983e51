import type { ComponentChildren } from "preact";
import { BAR } from "../../../schema/backgammon/position.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import type { TableProps } from "../../page.ts";
import { pointsOf } from "./history.tsx";
import type { Picks } from "./picks.ts";
import { resignationOf } from "./tools.tsx";

interface Props {
  table: TableProps<Backgammon>;
  picks: Picks;
}

function hintOf({ table: { state, seat }, picks: { offers, from } }: Props): string {
  const { phase, active, cube, seats, unplayed } = state;
  const mover = seats[active]?.name;
  if (offers("take")) {
    return `${mover} doubles. Take and play for ${cube.value * 2}, or drop and lose ${pointsOf(cube.value)}.`;
  }
  if (offers("roll")) return "Your turn. Roll, or double first.";
  if (offers("confirm"))
    return unplayed.length > 0 ? "No other die can be played." : "Confirm your play.";
  if (from === BAR) return "Enter from the bar: pick a marked point.";
  if (offers("move")) return from ? "Pick a marked place to move to." : "Pick a checker to move.";
  if (phase === "blocked") return `${active === seat ? "You" : mover} cannot move.`;
  if (phase === "score") return "The next game is about to begin.";
  const awaited = phase === "doubled" ? 1 - active : active;
  return awaited === seat ? "" : `Waiting for ${seats[awaited]?.name}.`;
}

interface AnswerProps extends Props {
  name: Exclude<Parameters<Props["table"]["move"]>[0], "move">;
  primary?: boolean;
  /** Keeps its place, disabled, while it is not on offer. */
  stays?: boolean;
  children: ComponentChildren;
}

function Answer({ table, picks, name, primary, stays, children }: AnswerProps) {
  if (!stays && !picks.offers(name)) return null;
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      disabled={!picks.offers(name)}
      onClick={() => picks.send(() => table.move(name))}
    >
      {children}
    </button>
  );
}

/** A resignation that waits for its answer, while play goes on. */
export function Resignation(props: Props) {
  const { state, seat } = props.table;
  const resigner = state.seats[state.resigning];
  if (!resigner?.resigned) return null;
  return (
    <div class="backgammon-prompt offer" data-in-view>
      <p role="alert">
        {resigner.seat === seat ? "You offer" : `${resigner.name} offers`} to resign a{" "}
        {resignationOf(props.table, resigner.resigned)}.
      </p>
      <div class="row">
        <Answer {...props} name="decline">
          Decline
        </Answer>
        <Answer {...props} name="accept">
          Accept
        </Answer>
      </div>
    </div>
  );
}

/** What is asked of the viewer, and the buttons that answer it. */
export function Prompt(props: Props) {
  const { state, seat } = props.table;
  const moving = state.phase === "move" && state.active === seat;
  return (
    <div class="backgammon-prompt" data-in-view>
      <p role="status">{hintOf(props)}</p>
      <div class="row">
        <Answer {...props} name="double">
          Double to {state.cube.value * 2}
        </Answer>
        <Answer {...props} name="roll" primary>
          Roll
        </Answer>
        <Answer {...props} name="drop">
          Drop
        </Answer>
        <Answer {...props} name="take" primary>
          Take
        </Answer>
        <Answer {...props} name="undo" stays={moving}>
          Undo
        </Answer>
        <Answer {...props} name="confirm" primary stays={moving}>
          Confirm
        </Answer>
      </div>
    </div>
  );
}
