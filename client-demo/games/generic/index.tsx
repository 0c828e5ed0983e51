// The page of any game that has no folder of its own.
import type { GamePage, TableProps } from "../../page.ts";
import { SeatPlate } from "../../pieces/seat-plate.tsx";

function Table(table: TableProps) {
  return (
    <div class="felt waiting-room">
      <div class="row">
        {table.state.seats.map((player) => (
          <SeatPlate key={player.seat} player={player} table={table} />
        ))}
      </div>
      <p>This game has no table of its own on this page.</p>
    </div>
  );
}

export default {
  pitch: "Another of this server's games.",
  Emblem: () => <img src="icon.svg" alt="" />,
  Help: () => <p>This game has no rules page.</p>,
  Table,
  describe: () => undefined,
} satisfies GamePage;
