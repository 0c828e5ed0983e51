import { counts, defineGame, filter, one, owner, Seat, spec, text, type } from "facedown";
import { highest, tableOf, upTo } from "./table.ts";

/** Each seat in turn asks for a fish. The others may answer out of turn, with a bribe or a taunt. */
export function fishing(leak = "none") {
  class Angler extends Seat {
    @filter(owner) @type("uint8") fish = 0;
    @type("boolean") answered = false;
  }
  class Table extends tableOf(Angler) {
    @type("uint8") wanted = 0;
    @type("uint8") asked = 0;
  }
  const declared = spec({
    id: "fishing",
    state: Table,
    seats: { min: 3, max: 4 },
    phases: ["ask", "answer"],
    moves: { ask: {}, bribe: {}, taunt: {} },
    events: { answered: {} },
  });
  const seatsOf = (players) => players.map(({ seat }) => seat);
  const answer = ({ player, emit }, args) => {
    player.answered = true;
    emit("answered", args);
  };

  return defineGame(declared, {
    setup({ players, chance, reveal }) {
      for (const player of players) player.fish = reveal(chance.int(3), player.seat);
    },
    phases: {
      ask: {
        offers: () => ({ ask: { fish: one(upTo(3)) } }),
        moves: {
          ask({ state, players, seat, endPhase }, { fish }) {
            state.wanted = fish;
            for (const player of players) player.answered = player.seat === seat;
            endPhase();
          },
        },
        next: "answer",
      },
      answer: {
        who: () => [],
        mayAnswer: ({ state, players }) =>
          seatsOf(
            players.filter(
              ({ answered, fish }) =>
                !answered &&
                (leak !== "only those who have it may answer" || fish === state.wanted),
            ),
          ),
        about: ({ state, players }) =>
          leak === "an answer from one who has it renews the question" &&
          players.filter(({ answered, fish }) => answered && fish === state.wanted).length,
        offers: ({ state }) => {
          const { fish } = state.seats[state.active];
          const pearls = leak === "a bribe is limited by the asker's fish" ? 1 + fish : 2;
          return { bribe: { with: counts({ pearls, shells: 2 }) }, taunt: { words: text(1, 20) } };
        },
        moves: { bribe: answer, taunt: answer },
        exit({ state, players, reveal, endTurn, end }) {
          endTurn();
          if (++state.asked === 6) end(highest(reveal(players.map(({ fish }) => fish))));
        },
        next: "ask",
      },
    },
    chat({ players }) {
      const shoal = seatsOf(players.filter(({ fish }) => fish === 0));
      const hear = leak === "a channel is heard by all if it is empty" && shoal.length === 0;
      const closed = leak === "a channel needs two to speak" && shoal.length < 2;
      return { shoal: { speak: closed ? [] : shoal, hear: hear ? "everyone" : shoal } };
    },
  });
}
