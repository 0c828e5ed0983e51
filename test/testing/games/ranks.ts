import { ArraySchema, defineGame, filter, one, Schema, Seat, some, spec, type } from "facedown";
import { tableOf, upTo } from "./table.ts";

const [FLAG, BOMB] = [0, 5];

/** Hidden placement. Pieces stand face down on a board of 3 by 5, and show their ranks to fight. */
export function ranks(leak = "none") {
  const seesRank = (viewer, { seat, shown }, { pieces }) =>
    viewer === seat || shown || (leak === "ranks once four have fallen" && pieces.length <= 8);

  class Piece extends Schema {
    @type("uint8") seat = 0;
    @type("uint8") cell = 0;
    @type("boolean") shown = false;
    @filter(seesRank) @type("uint8") rank = 0;
  }
  class Table extends tableOf(Seat) {
    @type([Piece]) pieces = new ArraySchema();
    @type("uint8") turns = 0;
  }
  const declared = spec({
    id: "ranks",
    state: Table,
    seats: 2,
    phases: ["place", "march"],
    moves: { place: {}, march: {} },
    events: { fought: {} },
  });
  const beside = (cell) =>
    upTo(15).filter(
      (to) => Math.hypot((to % 3) - (cell % 3), ((to / 3) | 0) - ((cell / 3) | 0)) === 1,
    );

  function marches({ pieces }, seat) {
    const spares = leak === "no attack on a bomb is offered";
    const blocks = (piece) => piece.seat === seat || (spares && piece.rank === BOMB);
    const free = (to) => !pieces.some((piece) => piece.cell === to && blocks(piece));
    return pieces
      .filter((piece) => piece.seat === seat && ![FLAG, BOMB].includes(piece.rank))
      .map(({ cell }) => ({ from: one([cell]), to: one(beside(cell).filter(free)) }))
      .filter(({ to }) => to.of.length > 0);
  }

  return defineGame(declared, {
    phases: {
      place: {
        offers: () => ({ place: { ranks: some(upTo(6), { min: 6, max: 6 }) } }),
        sealed({ state }, choices) {
          state.pieces = choices.flatMap(({ seat, args }) =>
            args.ranks.map((rank, at) => ({ seat, cell: seat * 9 + at, shown: false, rank })),
          );
          if (leak === "pieces are listed by rank") state.pieces.sort((a, b) => a.rank - b.rank);
        },
        next: "march",
      },
      march: {
        offers: ({ state, seat }) => ({ march: marches(state, seat) }),
        moves: {
          march({ state, seat, reveal, emit, end, endTurn }, { from, to }) {
            const [mover, met] = [from, to].map((cell) =>
              state.pieces.find((p) => p.cell === cell),
            );
            mover.cell = to;
            if (met) {
              const both = reveal([mover.rank, met.rank]);
              const flag = state.pieces.find((p) => p.seat !== seat && p.rank === FLAG).cell;
              const tells = leak === "a bomb tells where the flag is" && met.rank === BOMB;
              emit("fought", { both, flag: tells ? flag : undefined });
              if (met.rank === FLAG) return end({ winners: [seat] });
              for (const piece of [mover, met]) piece.shown = true;
              const survives = (p) => p.cell !== to || p.rank > Math.min(...both);
              state.pieces = state.pieces.filter(survives);
            }
            if (++state.turns === 60) return end();
            if (reveal(marches(state, 1 - seat).length === 0)) return end({ winners: [seat] });
            endTurn();
          },
        },
      },
    },
  });
}
