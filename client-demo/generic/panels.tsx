import type { ClassOutline } from "facedown/client";
import type { Frame } from "../page.ts";
import { SeatPlate } from "../pieces/seat-plate.tsx";
import { namesOf } from "../pieces/words.ts";
import { FieldList, type Reader } from "./fields.tsx";

import "./generic.css";

/** The framework's own fields, which the plates and the frame draw. */
const OF_SEAT = ["seat", "name", "status", "kind", "connected"];
const OF_TABLE = ["phase", "round", "step", "active", "over", "winners", "ending", "seats"];

interface Props {
  classes: ClassOutline[];
  view: Pick<Frame, "state" | "before" | "seat" | "waiting" | "deadlines">;
  moveAt?: Reader["moveAt"];
}

/** A whole view: a panel for the table, and one for each seat that is taken. */
export function Panels({ classes, view, moveAt }: Props) {
  const { state, before, seat } = view;
  const [root] = classes;
  const reader = { classes, viewer: seat, names: namesOf(state.seats) };
  const ofSeats = classes[root?.fields.find(({ name }) => name === "seats")?.class ?? -1];
  return (
    <>
      {root?.fields.some(({ name }) => !OF_TABLE.includes(name)) && (
        <div class="generic-panel">
          <h3>On the table</h3>
          <FieldList
            reader={{ ...reader, moveAt }}
            outline={root}
            holder={state}
            was={before}
            without={OF_TABLE}
          />
        </div>
      )}
      <ul class="generic-seats" aria-label="Seats">
        {state.seats
          .filter(({ status }) => status !== "empty")
          .map((player) => (
            <li key={player.seat} class="generic-panel" data-seat={player.seat}>
              <SeatPlate player={player} table={view}>
                <small class="muted">seat {player.seat}</small>
              </SeatPlate>
              <FieldList
                reader={reader}
                outline={ofSeats}
                holder={player}
                was={before.seats[player.seat]}
                without={OF_SEAT}
              />
            </li>
          ))}
      </ul>
    </>
  );
}
