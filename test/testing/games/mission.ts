import { defineGame, filter, one, Seat, some, spec, type, z } from "facedown";
import { tableOf } from "./table.ts";

/** Hidden roles. Spies know each other, and may secretly fail the missions that they are sent on. */
export function mission(leak = "none") {
  const seesRole = (viewer, { seat, role }, { seats, over, done }) =>
    viewer === seat ||
    over ||
    (role === "spy" && ["spy", "seer"].includes(seats[viewer]?.role)) ||
    (leak === "spies see the seer" && seats[viewer]?.role === "spy") ||
    (leak === "roles in the fourth mission" && done === 3);

  class Agent extends Seat {
    @filter(seesRole) @type("string") role = "";
    @type("boolean") sent = false;
  }
  class Table extends tableOf(Agent) {
    @type("uint8") done = 0;
    @type("uint8") failed = 0;
  }
  const declared = spec({
    id: "mission",
    state: Table,
    seats: { min: 5, max: 7 },
    phases: ["choose", "vote", "mission"],
    moves: { send: {}, vote: {}, help: {}, fail: {} },
    events: { voted: {}, returned: {} },
    rules: z.object({ seer: z.boolean().default(false) }),
  });
  const holding = (players, ...roles) =>
    players.filter(({ role }) => roles.includes(role)).map(({ seat }) => seat);

  return defineGame(declared, {
    setup({ players, rules, chance, reveal }) {
      const special = ["spy", "spy", ...(rules.seer ? ["seer"] : [])];
      const roles = chance.shuffle(players.map(({ seat }) => special[seat] ?? "loyal"));
      for (const player of players) player.role = reveal(roles[player.seat], player.seat);
      reveal(holding(players, "spy"), holding(players, "spy", "seer"));
    },
    phases: {
      choose: {
        offers: ({ players }) => ({ send: { team: some(players.keys(), { min: 3, max: 3 }) } }),
        moves: {
          send({ players, endTurn, endPhase }, { team }) {
            for (const player of players) player.sent = team.includes(player.seat);
            endTurn();
            endPhase();
          },
        },
        next: "vote",
      },
      vote: {
        offers: () => ({ vote: { yes: one([true, false]) } }),
        timeout: () => ({ name: "vote", args: { yes: true } }),
        sealed({ reveal, emit, goto }, choices) {
          const votes = reveal(choices.map(({ args }) => args.yes));
          emit("voted", { votes });
          if (votes.filter(Boolean).length < 2) goto("choose");
        },
        next: "mission",
      },
      mission: {
        offers: ({ player: { sent, role } }) => ({ help: sent, fail: sent && role === "spy" }),
        sealed({ state, players, reveal, emit, end }, choices) {
          const cards = choices.map(({ name }) => name);
          const fails = reveal(cards.filter((card) => card === "fail").length);
          emit("returned", { cards: leak === "cards in seat order" ? cards : cards.toSorted() });
          if (fails > 0) state.failed++;
          if (++state.done < 5) return;
          reveal(players.map(({ role }) => role));
          const side = state.failed >= 3 ? ["spy"] : ["loyal", "seer"];
          end({ winners: holding(players, ...side) });
        },
        pause: ({ state, players }) => {
          const spyWent = players.some(({ sent, role }) => sent && role === "spy");
          return leak === "pause for a spy" && state.done > 2 && spyWent ? 2000 : 1000;
        },
        next: "choose",
      },
    },
  });
}
