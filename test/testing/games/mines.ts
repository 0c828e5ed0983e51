import { ArraySchema, defineGame, filter, one, owner, Seat, spec, type } from "facedown";
import { highest, tableOf, upTo } from "./table.ts";

/** Hidden placement. Each seat lays four mines in ordinary turns, and then digs the other's field. */
export function mines(leak = "none") {
  class Sapper extends Seat {
    @filter(owner) @type(["uint8"]) mines = new ArraySchema();
    @type(["uint8"]) dug = new ArraySchema();
    @type("uint8") safe = 0;
  }
  const declared = spec({
    id: "mines",
    state: tableOf(Sapper),
    seats: 2,
    phases: ["lay", "dig"],
    moves: { lay: {}, dig: {} },
    actions: { scan: {} },
    events: { dug: {}, scanned: {} },
  });
  const free = (taken) => one(upTo(20).filter((cell) => !taken.includes(cell)));

  return defineGame(declared, {
    actions: {
      scan: {
        offer: ({ player }) => player.dug.length === 5 && { row: one(upTo(4)) },
        run({ state, seat, reveal, emit }, { row }) {
          const found = state.seats[1 - seat].mines.filter((cell) => cell % 4 === row);
          const count = reveal(found.length, seat);
          if (leak === "a scan is told to all") emit("scanned", { count });
          else emit("scanned", { count }, seat);
        },
      },
    },
    phases: {
      lay: {
        offers: ({ player }) => ({ lay: player.mines.length < 4 && { cell: free(player.mines) } }),
        moves: {
          lay({ player, endTurn }, { cell }) {
            player.mines.push(cell);
            endTurn();
          },
        },
        next: "dig",
      },
      dig: {
        offers({ state, player: { dug, seat } }) {
          const spared = leak === "the last dig is safe" && dug.length === 7;
          const taken = [...dug, ...(spared ? state.seats[1 - seat].mines : [])];
          return { dig: { cell: free(taken) } };
        },
        moves: {
          dig({ state, players, player, seat, reveal, emit, end, endTurn }, { cell }) {
            const at = state.seats[1 - seat].mines.indexOf(cell);
            const hit = reveal(at >= 0);
            player.dug.push(cell);
            if (!hit) player.safe++;
            emit("dug", { cell, hit, at: leak === "which mine was hit" ? at : undefined });
            if (players.some(({ dug }) => dug.length < 8)) return endTurn();
            end(highest(players.map(({ safe }) => safe)));
          },
        },
      },
    },
  });
}
