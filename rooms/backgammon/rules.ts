import { defineGame, one } from "facedown";
import { BAR, CHECKERS, checkersAt, opposite } from "../../schema/backgammon/position.ts";
import { gameResult, mayDouble, takeCube } from "../../schema/backgammon/scoring.ts";
import { applyStep, diceAfter, legalSteps } from "../../schema/backgammon/steps.ts";
import { positionOf, scoreOf } from "../../schema/backgammon/table.ts";
import { backgammon } from "../../schema/backgammon.ts";
import { answerDouble, nextStep } from "./bot.ts";
import { resign, resignable } from "./resignation.ts";
import { passTurn, playRoll, startGame, type Table, throwDice, winGame } from "./turns.ts";

function roll(table: Table): void {
  const dice = throwDice(table);
  table.emit("rolled", { seat: table.state.active, dice });
  playRoll(table, dice);
}

function announcePlay({ state: { active, dice, steps }, emit }: Table): void {
  emit("played", { seat: active, dice, steps });
}

/** Backgammon: a match of games, each of them a round. */
export const game = defineGame(backgammon, {
  version: 2,
  phases: {
    opening: { enter: startGame },
    roll: resignable({
      enter(table) {
        if (!mayDouble(scoreOf(table), table.state.cube, table.state.active)) roll(table);
      },
      who: ({ state }) => state.active,
      offers: () => ({ roll: true, double: true }),
      moves: {
        roll,
        double({ state, seat, emit, goto }) {
          // A resignation was made at the old value, and must not be accepted at the new one.
          state.resigning = -1;
          emit("doubled", { seat, value: state.cube.value * 2 });
          goto("doubled");
        },
      },
      timeout: () => ({ name: "roll", args: {} }),
    }),
    doubled: resignable({
      who: ({ state }) => 1 - state.active,
      offers: () => ({ take: true, drop: true }),
      moves: {
        take(table) {
          const { state, seat } = table;
          state.resigning = -1;
          state.cube = takeCube(state.cube, seat);
          table.emit("took", { seat, value: state.cube.value });
          roll(table);
        },
        drop(table) {
          table.emit("dropped", { seat: table.seat });
          winGame(table, table.state.active, "single", "drop");
        },
      },
      timeout: answerDouble,
    }),
    move: resignable({
      who: ({ state }) => state.active,
      offers({ state, seat }) {
        const steps = legalSteps(positionOf(state, seat), state.unplayed);
        const move = [...new Set(steps.map(({ from }) => from))].map((from) => ({
          from: one([from]),
          to: one(steps.filter((step) => step.from === from).map(({ to }) => to)),
        }));
        return { move, confirm: steps.length === 0 };
      },
      moves: {
        move({ state, seat, emit, keepClock }, { from, to }) {
          const before = positionOf(state, seat);
          const step = legalSteps(before, state.unplayed).find(
            (legal) => legal.from === from && legal.to === to,
          );
          if (!step) throw new Error(`${from}/${to} was offered, but is not legal.`);
          const { mine, theirs } = applyStep(before, step);
          for (const player of state.seats) {
            player.checkers = [...(player.seat === seat ? mine : theirs)];
          }
          state.unplayed = diceAfter(state.unplayed, step.die);
          state.steps.push(step);
          emit("moved", { seat, ...step });
          keepClock();
        },
        confirm(table) {
          announcePlay(table);
          const result = gameResult(positionOf(table.state, table.seat));
          if (result) winGame(table, table.seat, result, "bear-off");
          else passTurn(table);
        },
      },
      timeout: ({ state }) => nextStep(state),
    }),
    blocked: { enter: announcePlay, pause: 1500, exit: passTurn },
    score: { pause: 4000, next: "opening" },
  },
  actions: { resign },
  undo: ["move"],
  stake: (rules) => rules.stake,
  invariants: {
    "each side has fifteen checkers": ({ state }) =>
      state.seats.every(({ checkers }) => checkers.reduce((a, b) => a + b) === CHECKERS),
    "no point is shared": ({ state }) => {
      const { mine, theirs } = positionOf(state, 0);
      return mine.every(
        (held, point) => point % BAR === 0 || held * checkersAt(theirs, opposite(point)) === 0,
      );
    },
    "the Crawford game has no cube": ({ state }) =>
      !state.crawford || state.phase === "score" || state.cube.value === 1,
  },
  imagine: ({ view }) => view,
});
