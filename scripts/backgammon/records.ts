import { decodeText } from "facedown";
import { z } from "zod";
import { RESULTS } from "../../schema/backgammon/scoring.ts";

const player = z.int().min(0).max(1);
const die = z.int().min(1).max(6);
const place = z.int().min(0).max(25);
const count = z.int().min(0);

const roll = z.object({
  player,
  cube: z.undefined().optional(),
  dice: z.tuple([die, die]),
  moves: z.array(z.tuple([place, place])),
  plays: count,
});

const cubeAction = z.object({
  player,
  cube: z.enum(["double", "take", "drop"]),
  value: count.optional(),
});

/**
 * One line of a file of games, which has one JSON object on each line. Each game stands alone, so
 * the rest of its match may be missing.
 *
 * - `matchLength`, `scoreBefore` and `crawford` say where the match stood.
 * - `turns` starts with the opening roll. A roll is `{ player, dice, moves, plays }`, where `moves`
 *   lists `[from, to]` pairs and `plays` counts the distinct boards that the roll can reach. A cube
 *   action is `{ player, cube }` with `double`, `take` or `drop`.
 * - `end` is `bear-off`, `drop` or `resign`. A resignation has no turn.
 * - `winner`, `result`, `cube` and `points` are the outcome. `points` is compared only up to the
 *   match's length, as some programs record no more.
 * - `id` is optional, and names the game in messages.
 */
const recordedGame = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  matchLength: z.int().min(1),
  scoreBefore: z.tuple([count, count]),
  crawford: z.boolean(),
  turns: z.array(z.discriminatedUnion("cube", [roll, cubeAction])),
  end: z.enum(["bear-off", "drop", "resign"]),
  winner: player,
  result: z.enum(RESULTS),
  cube: count,
  points: count,
});

/** A roll of a recorded game, with its moves and its number of distinct legal plays. */
export type RecordedRoll = z.output<typeof roll>;
/** One line of a file of recorded games. */
export type RecordedGame = z.output<typeof recordedGame>;

/** The lines of a file that are not blank, numbered from 1. It may be UTF-8 or marked UTF-16. */
export function linesOf(bytes: Uint8Array): { number: number; text: string }[] {
  return decodeText(bytes, "The file")
    .split(/\r\n?|\n/)
    .map((text, index) => ({ number: index + 1, text: text.trim() }))
    .filter(({ text }) => text !== "");
}

/** Reads one line. Throws, naming the field, if it is not a recorded game. */
export function readGame(line: string): RecordedGame {
  let data: unknown;
  try {
    data = JSON.parse(line);
  } catch (error) {
    throw new Error(`not one whole game as JSON (${(error as Error).message})`);
  }
  const parsed = recordedGame.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Error(`${issue?.path.join(".") || "the game"}: ${issue?.message}`);
}
