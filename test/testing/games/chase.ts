import { ArraySchema, defineGame, filter, one, Seat, spec, type } from "facedown";
import { tableOf, upTo } from "./table.ts";

const STOPS = 30;
const around = (stop) => [1, -1, 5, -5].map((way) => (stop + way + STOPS) % STOPS);

/** Hidden movement. Seat 0 runs in ordinary turns, tells its ticket, and is seen every fifth turn. */
export function chase(leak = "none") {
  class Walker extends Seat {
    @filter((viewer, { seat }) => seat > 0 || viewer === 0) @type("uint8") stop = 0;
  }
  class Table extends tableOf(Walker) {
    @type(["string"]) tickets = new ArraySchema();
    @type("int8") lastSeen = -1;
    @type("boolean") warm = false;
  }
  const declared = spec({
    id: "chase",
    state: Table,
    seats: { min: 2, max: 4 },
    phases: ["play"],
    moves: { run: {}, search: {} },
  });

  return defineGame(declared, {
    setup({ players, chance, reveal }) {
      const stops = chance.shuffle(upTo(STOPS));
      for (const each of players) {
        each.stop = each.seat === 0 ? reveal(stops.pop(), 0) : reveal(stops.pop());
      }
    },
    phases: {
      play: {
        offers({ state, seat, player }) {
          const shuns = leak === "late searches avoid the runner" && state.tickets.length > 10;
          const free = (stop) => seat === 0 || !shuns || stop !== state.seats[0].stop;
          return { [seat === 0 ? "run" : "search"]: { to: one(around(player.stop).filter(free)) } };
        },
        moves: {
          run({ state, player, reveal, end, endTurn }, { to }) {
            const near = around(player.stop).indexOf(to) < 2;
            const turn = state.tickets.push(reveal(near ? "taxi" : "bus"));
            player.stop = to;
            if (turn % 5 === 3) state.lastSeen = reveal(to);
            if (leak === "seen a turn early" && turn === 12) state.lastSeen = to;
            if (turn === 15) end({ winners: [0] });
            else endTurn();
          },
          search({ state, player, seat, reveal, end, endTurn }, { to }) {
            const runner = state.seats[0].stop;
            player.stop = to;
            state.warm = leak === "a search next to the runner" && around(to).includes(runner);
            if (reveal(to === runner)) end({ winners: [seat] });
            else endTurn();
          },
        },
      },
    },
  });
}
