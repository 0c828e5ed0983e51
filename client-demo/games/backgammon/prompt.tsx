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

/** What is asked of the viewer, and the buttons that answer it. */
export function Prompt(props: Props) {
  const { table, picks } = props;
  const { state, seat, move } = table;
  const resigner = state.seats[state.resigning];
  const moving = state.phase === "move" && state.active === seat;
  const button = (
    name: Exclude<Parameters<typeof move>[0], "move">,
    label: string,
    look = "",
    always = false,
  ) =>
    (always || picks.offers(name)) && (
      <button
        key={name}
        type="button"
        class={`button ${look}`}
        disabled={!picks.offers(name)}
        onClick={() => picks.send(() => move(name))}
      >
        {label}
      </button>
    );
  return (
    <>
      {resigner?.resigned && (
        <div class="backgammon-prompt offer">
          <p role="alert">
            {resigner.seat === seat ? "You offer" : `${resigner.name} offers`} to resign a{" "}
            {resignationOf(table, resigner.resigned)}.
          </p>
          <div class="row">
            {button("decline", "Decline")}
            {button("accept", "Accept")}
          </div>
        </div>
      )}
      <div class="backgammon-prompt">
        <p role="status">{hintOf(props)}</p>
        <div class="row">
          {button("double", `Double to ${state.cube.value * 2}`)}
          {button("roll", "Roll", "primary")}
          {button("drop", "Drop")}
          {button("take", "Take", "primary")}
          {button("undo", "Undo", "", moving)}
          {button("confirm", "Confirm", "primary", moving)}
        </div>
      </div>
    </>
  );
}
