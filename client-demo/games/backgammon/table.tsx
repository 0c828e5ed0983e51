import { pipCount } from "../../../schema/backgammon/position.ts";
import { sentence } from "../../../schema/backgammon/sentences.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import type { TableProps } from "../../page.ts";
import { Chips } from "../../pieces/chips.tsx";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { useLatest } from "../../pieces/use-turn.ts";
import { Board, type Play } from "./board.tsx";
import { Cube, Middle } from "./middle.tsx";
import { usePicks } from "./picks.ts";
import { COLOURS } from "./place.tsx";
import { Prompt, Resignation } from "./prompt.tsx";
import { Tools } from "./tools.tsx";

type Props = TableProps<Backgammon>;

function Side({ table, seat }: { table: Props; seat: number }) {
  const { seats, cube } = table.state;
  const player = seats[seat];
  if (!player) return null;
  return (
    <div class="backgammon-side">
      <SeatPlate player={player} table={table}>
        <b class="backgammon-score">
          {player.score}
          {player.score <= table.terms.rules.points && (
            <small> of {table.terms.rules.points}</small>
          )}
        </b>
      </SeatPlate>
      <span class="backgammon-pips">
        <span class={`backgammon-checker ${COLOURS[seat]}`} role="img" aria-label={COLOURS[seat]} />
        {pipCount(player.checkers)} pips
      </span>
      {cube.owner === seat && <Cube value={cube.value} />}
    </div>
  );
}

/** The table, with the viewer's side at the bottom. */
export function Table(table: Props) {
  const { state, seat, terms, session } = table;
  const near = seat ?? 0;
  const picks = usePicks(table);
  const last = useLatest(table, (event): event is Play => event.type === "played");
  const marked = state.steps.length > 0 ? { seat: state.active, steps: state.steps } : last;
  const names = state.seats.map(({ name }) => name);
  return (
    <div ref={picks.ref} class="backgammon" aria-busy={picks.busy}>
      <div class="backgammon-edge">
        <Side table={table} seat={1 - near} />
        <div class="backgammon-match">
          <b>Game {state.round}</b>
          {state.crawford && !state.over && (
            <span class="tag">
              {state.phase === "score" ? "Crawford game next" : "Crawford: no cube"}
            </span>
          )}
          {terms.rules.stake > 0 && <Chips amount={terms.rules.stake * 2} />}
          <Tools {...table} />
        </div>
      </div>
      <Board table={table} picks={picks} marked={marked}>
        <Middle {...table} />
      </Board>
      <div class="backgammon-edge">
        <Side table={table} seat={near} />
        {state.resigning >= 0 ? (
          <Resignation table={table} picks={picks} />
        ) : (
          <p class="backgammon-last muted">
            {last && `${last.dice.join("-")}: ${sentence(last, names)}`}
          </p>
        )}
      </div>
      {session && !state.over && <Prompt table={table} picks={picks} />}
    </div>
  );
}
