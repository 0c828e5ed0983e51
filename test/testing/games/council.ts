import {
  ArraySchema,
  defineGame,
  filter,
  one,
  owner,
  positions,
  Seat,
  seatAfter,
  spec,
  type,
} from "facedown";
import { tableOf, upTo } from "./table.ts";

/** Hidden roles. Two seats in turn each bury one of three laws, and the one that is left passes. */
export function council(leak = "none") {
  const seesRole = (viewer, { seat, role }, { seats, over }) =>
    viewer === seat || over || (role !== "blue" && seats[viewer]?.role === "red");

  class Member extends Seat {
    @filter(seesRole) @type("string") role = "";
    @filter(owner) @type(["string"]) laws = new ArraySchema();
  }
  class Table extends tableOf(Member) {
    @type(["string"]) passed = new ArraySchema();
    @type("uint8") deputy = 0;
    deck = [];
    buried = [];
  }
  const declared = spec({
    id: "council",
    state: Table,
    seats: { min: 5, max: 7 },
    phases: ["name", "vote", "draft", "inspect"],
    moves: { name: {}, vote: {}, bury: {}, inspect: {} },
    events: { voted: {}, shuffled: {}, inspected: {} },
  });
  const reds = (laws) => laws.filter((law) => law === "red").length;
  const others = ({ players, seat }) => ({ whom: one(positions(players, (p) => p.seat !== seat)) });

  function pass({ state, players, chance, reveal, emit, end, goto }, law) {
    state.passed.push(reveal(law));
    const red = reds(state.passed);
    if (red === 5 || state.passed.length - red === 4) {
      const roles = reveal(players.map(({ role }) => role));
      return end({ winners: positions(roles, (role) => (role !== "blue") === (red === 5)) });
    }
    if (state.deck.length < 3) {
      const tells = leak === "a reshuffle lists the buried laws";
      emit("shuffled", { laws: tells ? state.buried : state.buried.length });
      state.deck = chance.shuffle([...state.deck, ...state.buried.splice(0)]);
    }
    goto(law === "red" && red === 3 ? "inspect" : "name");
  }

  return defineGame(declared, {
    setup({ state, players, chance, reveal }) {
      const roles = chance.shuffle(players.map(({ seat }) => ["chief", "red"][seat] ?? "blue"));
      for (const player of players) player.role = reveal(roles[player.seat], player.seat);
      reveal(roles, roles.indexOf("red"));
      state.deck = chance.shuffle(upTo(17).map((law) => (law < 6 ? "blue" : "red")));
    },
    phases: {
      name: {
        enter({ state, players }) {
          state.active = seatAfter(players, state.active);
        },
        offers: (reading) => ({ name: others(reading) }),
        moves: {
          name({ state, endPhase }, { whom }) {
            state.deputy = whom;
            endPhase();
          },
        },
        next: "vote",
      },
      vote: {
        offers: () => ({ vote: { yes: one([true, false]) } }),
        sealed({ state, reveal, emit, goto }, choices) {
          const votes = reveal(choices.map(({ args }) => args.yes));
          emit("voted", { votes });
          if (votes.filter(Boolean).length < 2) return goto("name");
          state.seats[state.active].laws = reveal(state.deck.splice(-3), state.active);
        },
        next: "draft",
      },
      draft: {
        who: ({ players }) => positions(players, ({ laws }) => laws.length > 0),
        offers({ state, player: { laws } }) {
          const warned = leak === "the fourth deputy knows the chief" && state.passed.length === 3;
          const chief = warned && laws.length === 2 && state.seats[state.active].role === "chief";
          return { bury: { at: one(chief ? [0] : positions(laws)) } };
        },
        moves: {
          bury(context, { at }) {
            const { state, player, reveal } = context;
            state.buried.push(...player.laws.splice(at, 1));
            const left = player.laws.splice(0);
            if (left.length === 1) pass(context, left[0]);
            else state.seats[state.deputy].laws = reveal(left, state.deputy);
          },
        },
      },
      inspect: {
        offers: (reading) => ({ inspect: others(reading) }),
        moves: {
          inspect({ state, seat, reveal, emit, endPhase }, { whom }) {
            const { role } = state.seats[whom];
            const party = reveal(role === "blue" ? "blue" : "red", seat);
            const told = leak === "an inspection tells the role, not the party" ? role : party;
            emit(
              "inspected",
              { whom, told },
              leak === "the deputy hears an inspection" ? [seat, state.deputy] : seat,
            );
            endPhase();
          },
        },
        next: "name",
      },
    },
  });
}
