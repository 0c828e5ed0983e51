import type { Kart, Player } from "../../../schema/poker-mario-kart.ts";
import type { TableProps } from "../../page.ts";
import { Chips } from "../../pieces/chips.tsx";
import { useTurn } from "../../pieces/use-turn.ts";
import { Flight } from "./flight.tsx";
import { usePicks } from "./picks.ts";
import { ItemChoice, Prompt } from "./prompt.tsx";
import { Side } from "./side.tsx";
import { Spotlight } from "./spotlight.tsx";

const PHASES = {
  ante: "Ante",
  itemRoll: "Roll",
  deal: "Deal",
  itemPlay: "Items",
  draw: "Draw",
  showdown: "Showdown",
};

/** The table, with the viewer's side at the bottom. */
export function Table(table: TableProps<Kart>) {
  const { state, seat, event, cue } = table;
  const near = state.seats[seat ?? 0] as Player;
  const far = state.seats[1 - near.seat] as Player;
  const picks = usePicks(table);
  const { ref } = useTurn(table, ["[aria-pressed]", ".kart-answer"]);

  return (
    <div ref={ref} class="felt kart">
      <Side table={table} player={far} place="far" />
      <div class="kart-middle">
        <div class="kart-pot">
          <span>Pot</span>
          <Chips amount={state.pot} />
        </div>
        <div class="kart-spotlight">
          {picks.move === "playItems" ? (
            <ItemChoice player={near} picks={picks} />
          ) : (
            <Spotlight table={table} />
          )}
        </div>
        <div class="kart-round">
          <b>Round {state.round}</b>
          <ol>
            {Object.entries(PHASES).map(([phase, name]) => (
              <li key={phase} aria-current={phase === state.phase ? "step" : undefined}>
                {name}
              </li>
            ))}
          </ol>
        </div>
        {event && <Flight key={cue} event={event} near={near.seat} />}
      </div>
      <Side table={table} player={near} place="near" picks={picks} />
      {table.session && (!state.over || event) && (
        <Prompt table={table} player={near} picks={picks} />
      )}
    </div>
  );
}
