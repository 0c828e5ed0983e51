import { useState } from "preact/hooks";
import type { Holdem } from "../../../schema/holdem.ts";
import type { TableProps } from "../../page.ts";
import { Dock } from "./dock.tsx";
import { Middle } from "./middle.tsx";
import { Seat } from "./seat.tsx";
import { Tools } from "./tools.tsx";

/** The table, with the viewer's seat at the bottom. */
export function Table(table: TableProps<Holdem>) {
  const { state, seat, event, session } = table;
  const [picked, setPicked] = useState({ round: 0, pot: 0 });
  const restingOn = picked.round === state.round ? picked.pot : 0;
  const pot = event?.type === "won" ? event.pot : restingOn;
  const awards = state.awards.filter((award) => award.pot === pot);
  const lit = awards.flatMap(({ cards }) => cards);
  return (
    <div class={state.seats.length > 6 ? "holdem crowded" : "holdem"}>
      <div class="holdem-arena">
        <div class="felt holdem-felt" />
        <Middle table={table} lit={lit} five={awards[0]?.cards ?? []} />
        {state.seats.map((player) => (
          <Seat key={player.seat} table={table} player={player} near={seat ?? 0} lit={lit} />
        ))}
      </div>
      <div class="holdem-below">
        <Dock table={table} pot={pot} onPot={(pot) => setPicked({ round: state.round, pot })} />
        {session && <Tools table={table} id={session.id} />}
      </div>
    </div>
  );
}
