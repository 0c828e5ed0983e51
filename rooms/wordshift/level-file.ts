import { DIRECTIONS, type Direction, NOUNS, WORDS } from "../../schema/wordshift/words.ts";
import { type Board, LONGEST_SIDE, type Piece } from "./board.ts";

/** A puzzle, as its file gives it. */
export interface Level {
  title: string;
  hint: string;
  solution: Direction[];
  board: Board;
}

/** Some text, and where it starts. Lines and columns count from 1. */
interface Span {
  text: string;
  line: number;
  column: number;
}

const HEADINGS = ["title", "hint", "solution"];
const MOST_REPEATS = 99;

function fail(file: string, at: Span, expected: string, found = JSON.stringify(at.text)): never {
  throw new SyntaxError(`${file}:${at.line}:${at.column}: expected ${expected}, found ${found}`);
}

function spansIn({ text, line, column }: Span, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map((hit) => ({
    text: hit[0],
    line,
    column: column + hit.index,
  }));
}

/** The lines that say something, less comments and the space around them. */
function linesOf(text: string): Span[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
  return lines.flatMap((whole, at) =>
    spansIn({ text: whole.replace(/(^|\s)\/\/.*/, ""), line: at + 1, column: 1 }, /\S(.*\S)?/gs),
  );
}

function readPiece(file: string, name: Span): Pick<Piece, "kind" | "word"> {
  if (name.text === "#") return { kind: "reed", word: false };
  const thing = NOUNS.find((noun) => noun === name.text);
  const kind = thing ?? WORDS.find((word) => word.toUpperCase() === name.text);
  if (kind) return { kind, word: !thing };
  const words = WORDS.join(", ").toUpperCase();
  return fail(file, name, `".", "#", a thing (${NOUNS.join(", ")}) or a word (${words})`);
}

function readRows(file: string, lines: Span[]): Board {
  const rows = lines.map((line) => spansIn(line, /\S+/g));
  const width = rows[0]?.length ?? 0;
  const pieces: Piece[] = [];
  rows.forEach((cells, y) => {
    const line = lines[y] as Span;
    if (y >= LONGEST_SIDE) fail(file, line, `at most ${LONGEST_SIDE} rows`, `${rows.length}`);
    cells.forEach((cell, x) => {
      if (x >= LONGEST_SIDE) fail(file, cell, `at most ${LONGEST_SIDE} cells`, `${cells.length}`);
      if (cell.text === ".") return;
      if (/^\+|\+$|\+\+/.test(cell.text)) fail(file, cell, 'a name on each side of "+"');
      for (const name of spansIn(cell, /[^+]+/g)) {
        pieces.push({ id: pieces.length, ...readPiece(file, name), x, y });
      }
    });
    if (cells.length === width) return;
    const at = cells[width] ?? { ...line, column: line.column + line.text.length };
    fail(file, at, `${width} cells, as in the first row`, `${cells.length}`);
  });
  return { width, height: rows.length, pieces, nextId: pieces.length };
}

function readSolution(file: string, steps: Span): Direction[] {
  const written = spansIn(steps, /[a-z]+(\s*\d+)?|[^\s,]+/gi);
  return (written.length > 0 ? written : [steps]).flatMap((step) => {
    const [, name = "", count = "1"] = /^([a-z]+)\s*(\d+)?$/.exec(step.text.toLowerCase()) ?? [];
    const direction = DIRECTIONS.find((known) => known === name);
    if (direction && Number(count) >= 1 && Number(count) <= MOST_REPEATS) {
      return Array<Direction>(Number(count)).fill(direction);
    }
    return fail(file, step, `up, down, left or right, with an optional count to ${MOST_REPEATS}`);
  });
}

/** Reads a board that is drawn as in a level file, with no headings. */
export function readBoard(file: string, text: string): Board {
  return readRows(file, linesOf(text));
}

/** Reads a level. A wrong one throws, naming the file, line, column and what was expected. */
export function readLevel(file: string, text: string): Level {
  const lines = linesOf(text);
  const headings = new Map<string, Span>();
  const rows: Span[] = [];
  for (const line of lines) {
    const [prefix, written] = /^([^:]*?)\s*:\s*/.exec(line.text) ?? [];
    if (prefix === undefined || written === undefined) {
      rows.push(line);
      continue;
    }
    const name = written.toLowerCase();
    const heading = { ...line, text: written };
    const value = { ...line, text: line.text.slice(prefix.length) };
    value.column += prefix.length;
    if (!HEADINGS.includes(name)) fail(file, heading, '"title", "hint" or "solution"');
    if (headings.has(name)) fail(file, heading, `one ${name}`, "a second");
    if (value.text === "") fail(file, value, `the ${name}`, "the end of the line");
    headings.set(name, value);
  }
  const end = { text: "", line: (lines.at(-1)?.line ?? 0) + 1, column: 1 };
  const missing = (what: string) => fail(file, end, what, "the end of the file");
  const heading = (name: string) => headings.get(name) ?? missing(`a line "${name}: ..."`);
  const prose = (name: string) =>
    heading(name)
      .text.replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
  const board = readRows(file, rows);
  return {
    title: prose("title"),
    hint: prose("hint"),
    solution: readSolution(file, heading("solution")),
    board: rows.length > 0 ? board : missing("the rows of a board"),
  };
}
