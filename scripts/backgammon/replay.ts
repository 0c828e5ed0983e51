import { isRefusal, Match, type Move, type Refusal, type Step } from "facedown";
import { game } from "../../rooms/backgammon/rules.ts";
import type { Backgammon } from "../../schema/backgammon.ts";
import type { RecordedGame, RecordedRoll } from "./records.ts";

type Played = Match<Backgammon>;

function must(answer: Step | Refusal, what: string): void {
  if (isRefusal(answer)) throw new Error(`${what} is refused: ${answer.message}`);
}

function play(match: Played, seat: number, name: string, args: Move["args"] = {}): void {
  must(match.move(seat, { name, args }), `${name} ${Object.values(args).join("/")}`.trim());
}

function agree(what: string, ours: unknown, recorded: unknown): void {
  if (ours !== recorded) throw new Error(`${what}: the game has ${ours}, the record ${recorded}`);
}

/** How many distinct boards the active seat can reach, and confirm, by filling in its offers. */
function countPlays(start: Played): number {
  const seat = start.state.active;
  const boards = new Set<string>();
  const tried = new Set<string>();
  function explore(match: Played, steps: string[]): void {
    for (const { name, args } of match.turn(seat)?.offers ?? []) {
      if (name === "confirm") boards.add(match.state.seats.map(({ checkers }) => checkers).join());
      if (name !== "move" || args.from?.kind !== "one" || args.to?.kind !== "one") continue;
      for (const from of args.from.of) {
        for (const to of args.to.of) {
          // The same steps in another order reach the same board.
          const longer = [...steps, `${from}/${to}`].sort();
          if (tried.has(longer.join())) continue;
          tried.add(longer.join());
          const fork = match.fork();
          play(fork, seat, "move", { from, to });
          explore(fork, longer);
        }
      }
    }
  }
  explore(start, []);
  return boards.size;
}

/** A match whose dice are those of a recorded game, and after them its own. */
function scriptedMatch({ turns, matchLength }: RecordedGame): Played {
  const dice = turns.flatMap((turn, index) => {
    if (turn.cube) return [];
    if (index > 0) return turn.dice;
    // The opening roll is one die for each seat, and the higher plays.
    return turn.dice.toSorted((a, b) => (turn.player === 0 ? b - a : a - b));
  });
  const match = Match.create(game, {
    rules: { points: matchLength },
    bots: 2,
    seed: 0,
    unchecked: true,
    rig: (chance) => ({ ...chance, die: () => dice.shift() ?? chance.die() }),
  });
  must(match.apply({ type: "bots" }), "seating");
  return match;
}

function passIfBlocked(match: Played): void {
  if (match.state.phase === "blocked") must(match.apply({ type: "resume" }), "passing");
}

function playRoll(match: Played, { player, dice, moves, plays }: RecordedRoll): void {
  agree("the seat to play", match.state.active, player);
  if (match.state.phase === "roll") play(match, player, "roll");
  agree("the dice", match.state.dice.toSorted().join("-") || "none", dice.toSorted().join("-"));
  agree("legal plays", countPlays(match), plays);
  for (const [from, to] of moves) play(match, player, "move", { from, to });
  if (match.state.phase === "blocked") passIfBlocked(match);
  else play(match, player, "confirm");
}

function resign(match: Played, { winner, result }: RecordedGame): void {
  while (match.state.phase === "blocked") passIfBlocked(match);
  const args = { level: result };
  must(match.apply({ type: "act", seat: 1 - winner, id: 0, name: "resign", args }), "resign");
  play(match, winner, "accept");
}

/** Plays a recorded game through the real one, from its own score. Throws at the first difference. */
export function replay(record: RecordedGame): void {
  const { scoreBefore, matchLength, crawford, turns } = record;
  if (Math.max(...scoreBefore) >= matchLength) throw new Error("scoreBefore: the match is over");
  if (crawford && !scoreBefore.includes(matchLength - 1)) {
    throw new Error("crawford: nobody is one point from the match");
  }
  const match = scriptedMatch(record);
  match.arrange((state) => {
    for (const player of state.seats) player.score = scoreBefore[player.seat] ?? 0;
    state.crawford = crawford;
  });

  turns.forEach((turn, index) => {
    try {
      if (match.roundResult) throw new Error("the game is already over");
      const doubled = match.state.cube.value * 2;
      if (turn.cube === "double") agree("the double", doubled, turn.value ?? doubled);
      if (turn.cube) play(match, turn.player, turn.cube);
      else playRoll(match, turn);
    } catch (error) {
      throw new Error(`turn ${index + 1}: ${(error as Error).message}`);
    }
  });
  if (record.end === "resign" && !match.roundResult) resign(match, record);

  const [ours] = match.state.history;
  if (!ours) throw new Error("the record stops before the game is over");
  agree("winner", ours.winners[0], record.winner);
  // Some programs record no more points than the match is long.
  const counted = (points = 0) => Math.min(points, matchLength);
  agree("points", counted(ours.scores[record.winner]), counted(record.points));
  agree("end", ours.reason, record.end);
  agree("result", ours.result, record.result);
  agree("cube", ours.cube, record.cube);
}
