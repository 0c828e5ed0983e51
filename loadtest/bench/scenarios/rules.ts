import { type Input, isRefusal, Match, playMatch, seededChance } from "facedown";
import type { ObjectBot } from "facedown/kits/objects";
import type { GameRoomClass } from "facedown/server";
import { rooms } from "../../../rooms/index.ts";
import type { InputStamp } from "../../../src/engine/input.ts";
import { type Bench, progress } from "../bench.ts";
import { type Figure, figures } from "../figures.ts";

interface Recording {
  match: Match;
  inputs: [Input, Partial<InputStamp>][];
}

/** Enough of a game that has no end, and enough matches to stand for a game. */
const ROUNDS = 20;
const TICKS = 1000;
const TICK_MS = 100;
const LEAST_MOVES = 1000;

const isMove = ([{ type }]: Recording["inputs"][number]) => type === "move" || type === "command";

async function recordTurns({ game, bots }: GameRoomClass, seed: string): Promise<Recording> {
  const inputs: Recording["inputs"] = [];
  const seats = Array.from({ length: game.spec.seats.default }, () => Object.values(bots)[0]);
  const match = await playMatch({
    game,
    seed,
    rounds: ROUNDS,
    bots: seats.filter((bot) => bot !== undefined),
    onStep: ({ position }, _step, input) => inputs.push([input, { time: position.time }]),
  });
  return { match, inputs };
}

function recordCommands(Room: GameRoomClass, seed: string): Recording {
  const { commands } = Room as { commands?: ObjectBot };
  const match = Match.create(Room.game, { seed });
  const chance = seededChance(seed);
  const inputs: Recording["inputs"] = [];
  const apply = (input: Input, time: number) =>
    isRefusal(match.apply(input, { time })) || inputs.push([input, { time }]);
  const { seats } = match.terms;
  for (let seat = 0; seat < seats; seat++) {
    apply({ type: "sit", user: { id: `${seat}`, name: `${seat}`, kind: "agent" } }, 0);
  }
  for (let tick = 0; tick < TICKS && !match.state.over; tick++) {
    const [time, seat, [due]] = [tick * TICK_MS, tick % seats, match.due];
    if (due && due.time <= time) apply(due.input, time);
    const command = commands?.({ seat, view: match.view(seat) }, chance);
    if (command) apply({ type: "command", seat, ...command }, time);
  }
  return { match, inputs };
}

function movesPerSecond(recordings: Recording[], seconds: number, withViews: boolean): number {
  const start = performance.now();
  let moves = 0;
  while (moves === 0 || performance.now() < start + seconds * 1000) {
    for (const { match: played, inputs } of recordings) {
      const match = new Match(played.game, played.origin);
      for (const [input, moment] of inputs) {
        match.apply(input, moment);
        if (withViews) for (const { seat } of match.state.seats) match.sentView(seat);
      }
      if (match.checksum !== played.checksum) throw new Error("A match did not replay");
      moves += inputs.filter(isMove).length;
    }
  }
  return moves / ((performance.now() - start) / 1000);
}

/** Moves a second with no network and no store: matches between each game's bots, played again. */
export async function rules({ options }: Bench): Promise<Figure[]> {
  const { seconds = 0.5, rounds, warmUp, game } = options;
  const { all, note } = figures({
    rulesMovesPerSecond: "Moves a second",
    viewedMovesPerSecond: "With every seat's view",
  });
  for (const Room of rooms.filter((it) => game === undefined || it.game.spec.id === game)) {
    const { id, turnBased } = Room.game.spec;
    progress(`rules: ${id}`);
    const recordings: Recording[] = [];
    for (let moves = 0; moves < LEAST_MOVES && recordings.length < ROUNDS; ) {
      const recording = await (turnBased ? recordTurns : recordCommands)(Room, `${moves}`);
      recordings.push(recording);
      moves += recording.inputs.filter(isMove).length;
    }
    movesPerSecond(recordings, warmUp / 4, true);
    for (let round = 0; round < rounds; round++) {
      note(id, {
        rulesMovesPerSecond: movesPerSecond(recordings, seconds, false),
        viewedMovesPerSecond: movesPerSecond(recordings, seconds, true),
      });
    }
  }
  return all;
}
