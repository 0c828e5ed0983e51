import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readLevel } from "../../rooms/wordshift/level-file.ts";
import { loadLevel, loadLevels } from "../../rooms/wordshift/levels.ts";
import { folderWith } from "../support/command.ts";

const FILE = `title: Café
hint: Look: a pearl.
OTTER IS YOU
otter # pearl+pool
solution: right 2, up
`;
const read = (text) => readLevel("pond.txt", text);

test("a level file gives its headings and its pieces", () => {
  const { board, ...headings } = read(FILE);
  expect(headings).toEqual({
    title: "Café",
    hint: "Look: a pearl.",
    solution: ["right", "right", "up"],
  });
  expect(board).toMatchObject({ width: 3, height: 2, nextId: 7 });
  expect(board.pieces.slice(2)).toEqual([
    { id: 2, kind: "you", word: true, x: 2, y: 0 },
    { id: 3, kind: "otter", word: false, x: 0, y: 1 },
    { id: 4, kind: "reed", word: false, x: 1, y: 1 },
    { id: 5, kind: "pearl", word: false, x: 2, y: 1 },
    { id: 6, kind: "pool", word: false, x: 2, y: 1 },
  ]);
});

test.each([
  ["a byte order mark", `\uFEFF${FILE}`],
  ["Windows line ends", FILE.replaceAll("\n", "\r\n")],
  ["bare carriage returns", FILE.replaceAll("\n", "\r")],
  ["trailing spaces", FILE.replaceAll("\n", " \t\n")],
  ["blank lines", `\n${FILE.replaceAll("\n", "\n \n\n")}`],
  ["no last line end", FILE.trimEnd()],
  ["indents", FILE.replace(/^/gm, "\t ")],
  ["tabs", FILE.replaceAll(" ", "\t")],
  ["no-break spaces", FILE.replaceAll(" ", "\u00a0")],
  ["a NUL after the title", FILE.replace("\n", "\0\n")],
  ["comments", `// note: mine\n${FILE.replace("YOU", "YOU // the hero")}`],
  ["capitals", FILE.replace("title:", "Title :").replace("right 2, up", "Right RIGHT Up")],
  ["UTF-16", Buffer.from(`\uFEFF${FILE}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${FILE}`, "utf16le").swap16()],
  ["accents apart from their letters", FILE.normalize("NFD")],
])("a file saved with %s loads the same", (_, saved) => {
  const folder = mkdtempSync(join(tmpdir(), "wordshift-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "pond.txt"), saved);
  expect(loadLevel(join(folder, "pond.txt"))).toEqual(read(FILE));
});

// biome-ignore format: one mistake a line
test.each([
  ["+pool", "+pond", /^pond.txt:4:15: expected ".", "#", a thing \(otter, .*DEFEAT\), found "pond"$/],
  ["OTTER IS", "OTTER is", /^pond.txt:3:7: expected .* found "is"$/],
  ["+pool", "+", 'pond.txt:4:9: expected a name on each side of "+", found "pearl+"'],
  ["# pearl+pool", "#", "pond.txt:4:8: expected 3 cells, as in the first row, found 2"],
  ["+pool", " . .", "pond.txt:4:15: expected 3 cells, as in the first row, found 5"],
  ["OTTER IS YOU", ". ".repeat(31), "pond.txt:3:61: expected at most 30 cells, found 31"],
  ["OTTER IS YOU\n", ". . .\n".repeat(30), "pond.txt:33:1: expected at most 30 rows, found 31"],
  ["hint:", "clue:", 'pond.txt:2:1: expected "title", "hint" or "solution", found "clue"'],
  ["hint:", "title:", "pond.txt:2:1: expected one title, found a second"],
  [" Café", "", "pond.txt:1:7: expected the title, found the end of the line"],
  ["title: Café\n", "", 'pond.txt:5:1: expected a line "title: ...", found the end of the file'],
  [/OTTER.*pool/s, "", "pond.txt:5:1: expected the rows of a board, found the end of the file"],
  ["2, up", "2, north", /^pond.txt:5:20: expected up, down, left or right.* found "north"$/],
  ["right 2", "right 0", /^pond.txt:5:11: .* found "right 0"$/],
  ["right 2", "2 right", /^pond.txt:5:11: .* found "2"$/],
  ["right 2", "right 9999999999", /^pond.txt:5:11: .* count to 99/],
  ["right 2, up", ",", /^pond.txt:5:11: expected up, down, left or right/],
])("%s written as %j is refused with its place", (right, wrong, error) => {
  expect(() => read(FILE.replace(right, wrong))).toThrow(error);
});

test("a level that repeats another's title is refused, and not hidden behind it", () => {
  expect(() => loadLevels(folderWith({ "a.txt": FILE, "b.txt": FILE }))).toThrow(
    /b\.txt: expected a title of its own, found that of a\.txt$/,
  );
});

test("a file in Windows-1252 is refused by name, and not garbled", () => {
  const path = join(folderWith(), "old.txt");
  writeFileSync(path, Buffer.from(FILE.replace("Look", "Don\x92t"), "latin1"));
  expect(() => loadLevel(path)).toThrow(
    `${path} is not text in UTF-8 or UTF-16. Save it as UTF-8.`,
  );
});
