import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../support/command.ts";
import { facedown, KUHN, project } from "./facedown.ts";

test("--version prints the package's", async () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(await facedown(".", "--version")).toEqual({ code: 0, out: `${version}\n`, err: "" });
});

test("--help gives a command's whole description, and the list of commands a line of it", async () => {
  const [list, own] = [await facedown(".", "--help"), await facedown(".", "backup", "--help")];
  expect([list.code, own.code]).toEqual([0, 0]);
  expect(list.out).toContain("write the database");
  expect(list.out).not.toContain("Writes the whole database");
  expect(own.out).toMatch(/^Writes the whole database/m);
});

test.each([
  ["", "Usage: facedown"],
  ["chek", "Did you mean check?"],
  ["serve --prot 1", "unknown option '--prot'"],
  ["serve --port 70000", "a whole number from 0 to 65535"],
  ["serve missing.ts", "There is no file or folder at missing.ts"],
  ["serve package.json", "is not a TypeScript or JavaScript module"],
  ["serve rooms --games rooms", "not both"],
  ["check --seed 1.5", "a whole number from 1 up"],
  ["check --effort 0", "a number above 0"],
  ["check --rules [1]", "a JSON object"],
  ["check --seed 1 --write-golden", "cannot be used with"],
  ["check --seats 3", "kuhn-poker: seats"],
  ["check poker", 'There is no game "poker". Choose from kuhn-poker.'],
  ["simulate --bots shark", 'there is no "shark"'],
  ["simulate --html no/page.html", "There is no folder no"],
])("`facedown %s` is a misuse: %s", async (line, message) => {
  const { code, out, err } = await facedown(project(), ...line.split(" ").filter(Boolean));
  expect({ code, out }).toEqual({ code: 2, out: "" });
  expect(err).toContain(message);
});

test.each([
  ["no decorators", { "tsconfig.json": {} }, /Decorators are not set up.*tsconfig.json/],
  [
    "state that its tsconfig leaves out",
    { "tsconfig.json": { compilerOptions: { experimentalDecorators: true }, include: ["src"] } },
    /Decorators are not set up.*"include"/,
  ],
  ["CommonJS", { "package.json": {} }, /Put "type": "module" in .*package.json/],
  ["a syntax error", { "rooms/kuhn.ts": "\nexport const = 1;" }, /rooms\/kuhn.ts:2/],
  ["a throw", { "rooms/index.ts": "\n\nthrow new Error('Oops');" }, /Oops\n.*rooms\/index.ts:3/],
  ["no games", { "rooms/index.ts": "export const answer = 42;" }, /has no games/],
  ["a stray entry", { "rooms/index.ts": "export const rooms = [null];" }, /rooms\[0\] is neither/],
  [
    "one id twice",
    { "rooms/index.ts": `${KUHN}\nexport const rooms = [game, game];` },
    /two games with the id "kuhn-poker"/,
  ],
])("a project with %s is told so", async (_, files, message) => {
  const { code, err } = await facedown(project(files), "check");
  expect(err).toMatch(message);
  expect(code).toBe(1);
});

test("a folder with no games of its own gets the bundled ones", async () => {
  const { code, err } = await facedown(folderWith(), "simulate");
  expect(err).toMatch(/Say which game to simulate: .*poker-mario-kart/);
  expect(code).toBe(2);
});
