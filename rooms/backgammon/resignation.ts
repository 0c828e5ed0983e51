import { type Definition, type MoveOf, one, type Phase, type Reading } from "facedown";
import { gamePoints, RESULTS } from "../../schema/backgammon/scoring.ts";
import { scoreOf } from "../../schema/backgammon/table.ts";
import type { Backgammon } from "../../schema/backgammon.ts";
import { winGame } from "./turns.ts";

/** A phase in which one seat has a decision. */
interface Decision extends Required<Pick<Phase<Backgammon>, "offers" | "moves">> {
  enter?: Phase<Backgammon>["enter"];
  who(reading: Reading<Backgammon>): number;
  timeout(reading: Reading<Backgammon>): MoveOf<Backgammon>;
}

/** Offers the game to the opponent. Within a turn, each offer must be higher than the last. */
export const resign: NonNullable<Definition<Backgammon>["actions"]>["resign"] = {
  offer({ state, seat, player }) {
    if (state.resigning >= 0 || state.phase === "blocked" || state.phase === "score") return false;
    // Any action locks take-backs, so it must not come between the opponent's steps.
    if (state.steps.length > 0 && seat !== state.active) return false;
    return {
      level: one(RESULTS.slice(player.resigned ? RESULTS.indexOf(player.resigned) + 1 : 0)),
    };
  },
  about: ({ state }) => [state.round, state.cube],
  run(table, { level }) {
    const { state, seat, player, emit } = table;
    state.resigning = seat;
    player.resigned = level;
    const points = gamePoints(scoreOf(table), state.cube, level);
    emit("resignationOffered", { seat, level, points });
  },
};

/**
 * A decision during which a resignation can be answered. The answer is offered beside the play and
 * not in its place, so resigning neither holds up a turn nor costs the opponent any time.
 */
export function resignable({ who, offers, moves, timeout, enter }: Decision): Phase<Backgammon> {
  return {
    enter,
    who,
    mayAnswer: () => [0, 1],
    about: ({ state }) => state.resigning,
    offers(reading) {
      const asked = reading.state.resigning === 1 - reading.seat;
      return {
        ...(reading.seat === who(reading) && offers(reading)),
        accept: asked,
        decline: asked,
      };
    },
    moves: {
      ...moves,
      accept(table) {
        winGame(
          table,
          table.seat,
          table.state.seats[1 - table.seat]?.resigned || "single",
          "resign",
        );
      },
      decline({ state, seat, emit, keepClock }) {
        state.resigning = -1;
        emit("resignationDeclined", { seat });
        keepClock();
      },
    },
    timeout: (table) =>
      table.seat === who(table) ? timeout(table) : { name: "decline", args: {} },
  };
}
