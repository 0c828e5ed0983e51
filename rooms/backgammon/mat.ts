import type { Step } from "../../schema/backgammon/steps.ts";

/** One entry in a game's record: a roll with its steps, or a word on the cube. */
export interface TurnRecord {
  readonly seat: number;
  readonly action: "roll" | "double" | "take" | "drop";
  /** A roll's two dice. */
  readonly dice?: readonly number[];
  /** A roll's steps; empty when it was blocked, and absent until it is played. */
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
/** GNU Backgammon cuts a name off after this many bytes, even within a character. */
const MAX_NAME_BYTES = 31;
/** It refuses a longer match, so that is written as a session: a match to 0 points. */
const MAX_LENGTH = 64;
const SESSION = ['; [Jacoby "Off"]', " 0 point match"];

/** A match as the text of a `.mat` file, with seat 0 in the left column. */
export function toMat({ length, names, games }: MatchRecord): string {
  const lines = [...(length > MAX_LENGTH ? SESSION : [` ${length} point match`]), ""];
  const players = distinctNames(names);
  const scores = [0, 0];
  games.forEach(({ turns, winner, points = 0 }, index) => {
    const [left = "", right = ""] = scores.map((score, seat) => `${players[seat]} : ${score}`);
    const played = rows(turns);
    if (winner !== undefined) {
      const score = (scores[winner] ?? 0) + points;
      scores[winner] = score;
      const wins = ` Wins ${points} ${points === 1 ? "point" : "points"}`;
      const dropped = winner === 1 && turns.at(-1)?.action === "drop";
      // After the left player's drop, it goes in the right column of the same row.
      const row = (dropped && played.pop()) || "";
      const ending = score >= length ? " and the match" : "";
      played.push(`${row.padEnd(MARGIN + winner * COLUMN)}${wins}${ending}`);
    }
    lines.push(
      ` Game ${index + 1}`,
      ` ${left.padEnd(MARGIN + COLUMN - 2)} ${right}`,
      ...played,
      "",
    );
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
  // An empty right column keeps its padding: GNU Backgammon fills a short row from the one above.
  return pairs.map(
    ([left, right], index) =>
      `${`${index + 1}) `.padStart(MARGIN)}${left.padEnd(COLUMN - 1)} ${right}`,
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
function nameOf(given: string, seat: number, suffix = ""): string {
  const plain = given.replace(/[^\p{L}\p{M}\p{N}_.'-]+/gu, " ").trim();
  const name = /^(game|wins|\d+)\b/i.test(plain) ? `_${plain}` : plain;
  const room = new Uint8Array(MAX_NAME_BYTES - suffix.length);
  const { read } = new TextEncoder().encodeInto(name, room);
  return (name.slice(0, read).trim() || `Player ${seat + 1}`) + suffix;
}

/** Two names that differ may come out the same once they are fit for the format. */
function distinctNames(names: readonly string[]): string[] {
  const [left, right] = [0, 1].map((seat) => nameOf(names[seat] ?? "", seat));
  const alike = left?.toLowerCase() === right?.toLowerCase();
  return [0, 1].map((seat) => nameOf(names[seat] ?? "", seat, alike ? ` ${seat + 1}` : ""));
}
