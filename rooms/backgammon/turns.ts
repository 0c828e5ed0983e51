import type { Context } from "facedown";
import { startingSide } from "../../schema/backgammon/position.ts";
import {
  centredCube,
  gamePoints,
  matchWinner,
  type Result,
  scoreAfter,
} from "../../schema/backgammon/scoring.ts";
import { diceToPlay, legalSteps } from "../../schema/backgammon/steps.ts";
import { positionOf, scoreOf } from "../../schema/backgammon/table.ts";
import type { Backgammon, Ending } from "../../schema/backgammon.ts";

/** What the rules of backgammon may read and do. */
export type Table = Context<Backgammon>;

/** Throws two dice, in plain sight. */
export function throwDice({ chance, reveal }: Table): [number, number] {
  return reveal([chance.die(), chance.die()]);
}

/** Gives the active seat a roll to play. */
export function playRoll({ state, goto }: Table, dice: [number, number]): void {
  state.dice = dice;
  state.unplayed = diceToPlay(...dice);
  goto(legalSteps(positionOf(state, state.active), state.unplayed).length > 0 ? "move" : "blocked");
}

/** Sets up the board and makes the opening roll. */
export function startGame(table: Table): void {
  const { state, emit } = table;
  for (const player of state.seats) player.checkers = startingSide();
  state.cube = centredCube();
  emit("started", { game: state.round, crawford: state.crawford });
  let dice: [number, number];
  do {
    dice = throwDice(table);
    emit("opened", { dice });
  } while (dice[0] === dice[1]);
  state.active = dice[0] > dice[1] ? 0 : 1;
  playRoll(table, dice);
}

function clearTurn({ state }: Table): void {
  Object.assign(state, { dice: [], unplayed: [], steps: [], resigning: -1 });
  for (const player of state.seats) player.resigned = "";
}

/** Hands the dice to the other seat. */
export function passTurn(table: Table): void {
  clearTurn(table);
  table.endTurn();
  table.goto("roll");
}

/** Scores a game, and ends the match if that decides it. */
export function winGame(table: Table, seat: number, result: Result, ending: Ending): void {
  const { state } = table;
  const points = gamePoints(scoreOf(table), state.cube, result);
  const after = scoreAfter(scoreOf(table), seat, points);
  table.emit("won", { seat, points, result, ending });
  table.endRound(
    { winners: [seat], scores: seat === 0 ? [points, 0] : [0, points], reason: ending },
    { result, cube: state.cube.value, crawford: state.crawford },
  );
  clearTurn(table);
  for (const player of state.seats) player.score = after.scores[player.seat] ?? 0;
  state.crawford = after.crawford;
  if (matchWinner(after) === undefined) table.goto("score");
  else table.end({ winners: [seat], scores: [...after.scores] });
}
