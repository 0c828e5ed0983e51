import { CENTRED } from "../../../schema/backgammon/scoring.ts";
import { diceToPlay } from "../../../schema/backgammon/steps.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import type { TableProps } from "../../page.ts";
import { Die } from "../../pieces/die.tsx";
import { outcomeOf } from "./history.tsx";
import { COLOURS } from "./place.tsx";

type Props = TableProps<Backgammon>;

/** The doubling cube. */
export function Cube({ value }: { value: number }) {
  return (
    <span key={value} class="backgammon-cube" role="img" aria-label={`cube at ${value}`}>
      {value}
    </span>
  );
}

/** What one seat has on its half of the board: dice, or the cube that it offers. */
function Thrown({ table: { state, event, cue }, seat }: { table: Props; seat: number }) {
  if (event?.type === "started") return null;
  if (event?.type === "opened") return <Die key={cue} value={event.dice[seat] ?? 0} rolling />;
  if (seat !== state.active) return null;
  if (state.phase === "doubled") return <Cube value={state.cube.value * 2} />;
  const [first, second] = state.dice;
  if (!first || !second || event?.type === "took") return null;
  return diceToPlay(first, second).map((die, at) => {
    const spent = first === second ? at >= state.unplayed.length : !state.unplayed.includes(die);
    return (
      <span key={at} class={spent ? "backgammon-spent" : undefined}>
        <Die value={die} rolling={event?.type === "rolled"} />
        {spent && <span class="unseen">played</span>}
      </span>
    );
  });
}

/** What lies between the two rows of points: the dice, a cube that nobody owns, and a result. */
export function Middle(table: Props) {
  const { state, seat } = table;
  const near = seat ?? 0;
  const game = state.history.find(({ round }) => round === state.round);
  const cubeless = state.crawford || table.terms.rules.points === 1;
  const centred = state.cube.owner === CENTRED && !cubeless && state.phase !== "doubled";
  return (
    <>
      {[1 - near, near].map((side) => (
        <div
          key={side}
          class={`backgammon-dice ${COLOURS[side]} ${side === near ? "near" : "far"}`}
        >
          <Thrown table={table} seat={side} />
        </div>
      ))}
      <div class="backgammon-hinge">{centred && <Cube value={1} />}</div>
      {game && (
        <p class="backgammon-banner">
          <b>
            <bdi>{state.seats[game.winners[0] ?? 0]?.name}</bdi> wins game {game.round}
          </b>
          {outcomeOf(game)}
        </p>
      )}
    </>
  );
}
