import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { modulesIn, reachedFrom } from "./support/imports.ts";

const MAX_WORDS = 25_000;
/** The package's test saves, compiles and runs every block of this page. */
const TUTORIAL = "docs/tutorial.md";

const read = (file) => readFileSync(file, "utf8");
const pages = readdirSync("docs", { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name.replaceAll("\\", "/")}`);
const generated = pages.filter((page) => page.startsWith("docs/reference/"));
const written = ["README.md", ...pages.filter((page) => !generated.includes(page))];

const BLOCK =
  /(?:<!-- from: (\S+) -->\n)?^ *```(?:tsx?|m?js|typescript|javascript)\n(.*?)^ *```/gms;
const blocksIn = (text) => [...text.matchAll(BLOCK)].map(([, file, code]) => ({ file, code }));
const blocksOf = (page) => (page === TUTORIAL ? [] : blocksIn(read(page)));
const unindented = (code) => `\n${code.replace(/^[ \t]+/gm, "")}`;

/** The files that tests import, and those that a test names in order to start them. */
function filesThatRun() {
  const modules = modulesIn(["test", "examples", "schema", "rooms", "templates", "client-demo"]);
  modules.delete("test/manual.test.ts");
  const withImports = (paths) => [
    ...paths,
    ...reachedFrom(modules, paths, ["value", "late"]).flatMap(({ file }) => file ?? []),
  ];
  // The browser tests open the page of every game.
  const first = /\.test\.ts$|^client-demo\/games\/[^/]+\/index\.tsx$/;
  const imported = withImports([...modules.keys()].filter((path) => first.test(path)));
  // A test gives a file's path from the root, or only the name of one that is beside it.
  const namedIn = (path) =>
    (modules.get(path)?.text.match(/(?<=")[\w/.-]+(?=[" ])/g) ?? []).flatMap((name) => [
      name,
      posix.join(posix.dirname(path), `${name}.ts`),
    ]);
  const named = [...new Set(imported)].filter((path) => path.startsWith("test/")).flatMap(namedIn);
  return new Set([...imported, ...withImports(named)]);
}
const running = filesThatRun();

function problemOf({ file, code }) {
  const start = code.split("\n")[0];
  if (!file) return `no <!-- from: FILE --> before: ${start}`;
  if (!existsSync(file)) return `there is no ${file}`;
  if (!unindented(read(file)).includes(unindented(code))) return `not lines of ${file}: ${start}`;
  return running.has(file) ? [] : `no test runs ${file}`;
}

function scratchFolder() {
  // It is inside the checkout, so that the compiler finds the packages.
  mkdirSync(".cache", { recursive: true });
  const folder = mkdtempSync(".cache/manual-");
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** What the strict compiler finds in some files. The test files that they import are not judged. */
function typeErrorsIn(files) {
  const project = join(scratchFolder(), "tsconfig.json");
  const paths = files.map((file) => resolve(file));
  const include = ["../../src/**/*.d.ts", "../../client-demo/*.d.ts"];
  writeFileSync(project, JSON.stringify({ extends: "../../tsconfig.json", include, files: paths }));
  const tsc = ["node_modules/typescript/bin/tsc", "-p", project, "--pretty", "false"];
  const { stdout, stderr, status } = spawnSync(process.execPath, tsc, { encoding: "utf8" });
  const errors = stdout.split("\n").filter((line) => /error TS\d+/.test(line));
  if (status !== 0 && errors.length === 0) throw new Error(`tsc did not run: ${stdout}${stderr}`);
  return errors.filter((line) => {
    const [file] = line.split("(");
    // A syntax error anywhere stops the compiler before it checks types.
    if (/error TS1\d{3}:/.test(line)) return true;
    // Plain JavaScript has no annotations, so a parameter without one is no fault there.
    if (file.endsWith(".mjs")) return !/error TS70\d\d/.test(line);
    return files.includes(file) || !file.startsWith("test/");
  });
}

function anchorsIn(text) {
  const seen = new Map();
  return [...text.replace(/^```.*?^```/gms, "").matchAll(/^#+ (.*)$/gm)].map(([, heading]) => {
    const anchor = heading
      .toLowerCase()
      .replace(/[^\w\- ]/g, "")
      .replaceAll(" ", "-");
    const earlier = seen.get(anchor) ?? 0;
    seen.set(anchor, earlier + 1);
    return earlier > 0 ? `${anchor}-${earlier}` : anchor;
  });
}

function linksIn(page, text = read(page)) {
  const prose = text.replace(/^```.*?^```/gms, "").replace(/`[^`\n]*`/g, "");
  const links = new Set(prose.match(/(?<=\]\()(?!https?:)[^)]+(?=\))/g));
  return [...links].map((link) => {
    const [path, anchor] = link.split("#");
    return { link, anchor, target: path ? join(dirname(page), path).replaceAll("\\", "/") : page };
  });
}

const brokenLinks = (page, text) =>
  linksIn(page, text)
    .filter(
      ({ target, anchor }) =>
        !existsSync(target) || (anchor && !anchorsIn(read(target)).includes(anchor)),
    )
    .map(({ link }) => link);

const unlisted = (index, others) =>
  others.filter((page) => page !== index && !linksIn(index).some(({ target }) => target === page));

test.each(written)("the code in %s is whole lines of files that tests run", (page) => {
  expect(blocksOf(page).flatMap(problemOf)).toEqual([]);
});

test("the files that the manual quotes pass the strict compiler", () => {
  const quoted = new Set(written.flatMap(blocksOf).map(({ file }) => file));
  expect(typeErrorsIn([...quoted].filter((file) => file && existsSync(file)))).toEqual([]);
});

test.each([...written, ...generated])("the links in %s lead somewhere", (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

test("the README leads to every page, and the reference's index to the rest", () => {
  const index = "docs/reference/README.md";
  expect([...unlisted("README.md", [...written, index]), ...unlisted(index, generated)]).toEqual(
    [],
  );
});

test("the manual without its reference is under 25,000 words", () => {
  expect(written.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThan(MAX_WORDS);
});

describe("a planted fault is noticed", () => {
  const GAME = "examples/tic-tac-toe.ts";
  const block = (file, code) => `${file && `<!-- from: ${file} -->\n`}\`\`\`ts\n${code}\n\`\`\`\n`;

  test.each([
    ["", "const FREE = -1;", /^no <!-- from/],
    ["examples/none.ts", "const FREE = -1;", /^there is no/],
    [GAME, "FREE = -1;", /^not lines of/],
    [GAME, "const FREE = -1;\nconst FREE = -1;", /^not lines of/],
    ["loadtest/seek.ts", 'import { join } from "node:path";', /^no test runs/],
  ])("in a block from %j: %j", (file, code, problem) => {
    const text = block(GAME, "  const FREE = -1;") + block(file, code);
    expect(blocksIn(text).flatMap(problemOf)).toEqual([expect.stringMatching(problem)]);
  });

  test("in a quoted file's types", () => {
    const file = `${scratchFolder()}/loose.ts`;
    writeFileSync(file, "export const twice = (number) => 2 * number;\n");
    expect(typeErrorsIn([file])).toEqual([expect.stringContaining("TS7006")]);
  });

  test("in a link, and in an index", () => {
    const links = "[a](docs/none.md) [b](docs/http.md#none) [c](docs/protocol.md#joining)";
    expect(brokenLinks("README.md", links)).toEqual(["docs/none.md", "docs/http.md#none"]);
    expect(unlisted("README.md", ["docs/protocol.md", "docs/none.md"])).toEqual(["docs/none.md"]);
  });
});
