import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => ending.test(name))
    .map((name) => join(folder, name));
const read = (file) => readFileSync(file, "utf8");
/** Without its layout, which the formatter changes with the depth that code stands at. */
const bare = (code) => code.replace(/[\s,]+/g, "");

const pages = ["README.md", ...filesIn("docs", /\.md$/)];
const tested = ["examples", "test", "schema", "rooms", "client-demo/games"]
  .flatMap((folder) => filesIn(folder, /\.(tsx?|mjs)$/))
  .map((file) => bare(read(file)));

function untestedCode(text) {
  const blocks = [...text.matchAll(/^```(?:tsx?|js)\n(.*?)^```/gms)].map(([, code]) => code);
  return blocks.filter((code) => !tested.some((file) => file.includes(bare(code))));
}

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");

function brokenLinks(page, text) {
  const prose = text.replace(/^```.*?^```/gms, "").replace(/`[^`\n]*`/g, "");
  const links = [...prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  return links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target)) return true;
    return (
      anchor &&
      ![...read(target).matchAll(/^#+ (.*)$/gm)].some(([, heading]) => anchorOf(heading) === anchor)
    );
  });
}

test.each(pages)("%s shows only code that tests run, and its links lead somewhere", (page) => {
  // The package's test saves and runs every block of the tutorial.
  if (page !== join("docs", "tutorial.md")) expect(untestedCode(read(page))).toEqual([]);
  expect(brokenLinks(page, read(page))).toEqual([]);
});

test("the README leads to every page", () => {
  expect(pages.slice(1).filter((page) => !read("README.md").includes(`(${page}`))).toEqual([]);
});

test("code that no test runs, a missing page and a missing heading are each noticed", () => {
  expect(untestedCode(`\`\`\`ts\n${"never run; ".repeat(2)}\n\`\`\`\n`)).toHaveLength(1);
  const links = "[a](docs/none.md) [b](docs/games.md#none) [c](docs/games.md#kits)";
  expect(brokenLinks("README.md", links)).toEqual(["docs/none.md", "docs/games.md#none"]);
});
