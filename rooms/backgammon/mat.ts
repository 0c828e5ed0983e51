import type { Step } from "../../schema/backgammon/steps.ts";

/** One entry in a game's record: a roll with its steps, or a word on the cube. */
export interface TurnRecord {
  readonly seat: number;
  readonly action: "roll" | "double" | "take" | "drop";
  /** A roll's two dice. */
  readonly dice?: readonly number[];
  /** A roll's steps; none when it was blocked. */
  readonly steps?: readonly Pick<Step, "from" | "to" | "hit">[];
}

/** One game's record. A game that is still in play has no winner. */
export interface GameRecord {
  readonly turns: readonly TurnRecord[];
  readonly winner?: number;
  readonly points?: number;
}

/** A match's record, with the players' names in seat order. */
export interface MatchRecord {
  readonly length: number;
  readonly names: readonly string[];
  readonly games: readonly GameRecord[];
}

const MARGIN = 5;
const COLUMN = 28;
const LONGEST_NAME = 24;

/** A match as the text of a `.mat` file, with seat 0 in the left column. */
export function toMat({ length, names, games }: MatchRecord): string {
  const lines = [` ${length} point match`, ""];
  const scores = [0, 0];
  games.forEach(({ turns, winner, points = 0 }, index) => {
    const [left = "", right = ""] = scores.map(
      (score, seat) => `${nameOf(names, seat)} : ${score}`,
    );
    lines.push(
      ` Game ${index + 1}`,
      ` ${left.padEnd(MARGIN + COLUMN - 2)} ${right}`,
      ...rows(turns),
    );
    if (winner !== undefined) {
      const score = (scores[winner] ?? 0) + points;
      scores[winner] = score;
      const wins = ` Wins ${points} ${points === 1 ? "point" : "points"}`;
      const indent = " ".repeat(MARGIN + winner * COLUMN);
      lines.push(`${indent}${wins}${score >= length ? " and the match" : ""}`);
    }
    lines.push("");
  });
  return lines.join("\n");
}

function rows(turns: readonly TurnRecord[]): string[] {
  const pairs: [string, string][] = [];
  let cube = 1;
  for (const turn of turns) {
    if (turn.action === "double") cube *= 2;
    const text = entry(turn, cube);
    const open = pairs.at(-1);
    if (turn.seat === 0) pairs.push([text, ""]);
    else if (open && !open[1]) open[1] = text;
    else pairs.push(["", text]);
  }
  return pairs.map(([left, right], index) =>
    `${`${index + 1}) `.padStart(MARGIN)}${left.padEnd(COLUMN - 1)} ${right}`.trimEnd(),
  );
}

function entry({ action, dice = [], steps = [] }: TurnRecord, cube: number): string {
  if (action === "double") return ` Doubles => ${cube}`;
  if (action === "take") return " Takes";
  if (action === "drop") return " Drops";
  const moves = steps.map(({ from, to, hit }) => `${from}/${to}${hit ? "*" : ""}`);
  return [`${dice.toSorted((a, b) => b - a).join("")}:`, ...moves].join(" ");
}

/**
 * The format has no quoting: a colon ends a name, a comma starts a rating, a semicolon or a hash
 * starts a comment, and a line's first word says what it is. So only what is harmless is kept.
 */
function nameOf(names: readonly string[], seat: number): string {
  const plain = (names[seat] ?? "").replace(/[^\p{L}\p{M}\p{N}_.'-]+/gu, " ").trim();
  const name = /^(game|wins|\d+)\b/i.test(plain) ? `_${plain}` : plain;
  return [...name].slice(0, LONGEST_NAME).join("").trim() || `Player ${seat + 1}`;
}
