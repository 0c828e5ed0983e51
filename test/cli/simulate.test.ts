import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { progressBar } from "../../src/cli/progress.ts";
import { facedown, project } from "./facedown.ts";

test("prints a table, and nothing else where there is no terminal", async () => {
  const { code, out, err } = await facedown(project(), "simulate", "-n", "20");
  expect({ code, err }).toEqual({ code: 0, err: "" });
  expect(out).toMatch(/^kuhn-poker: 20 matches.*win rate/s);
});

test("prints JSON and writes a page, under the options given", async () => {
  const folder = project();
  const args = "-n 10 --seed x --bots random,random --no-rotate --json --html page.html";
  const { out } = await facedown(folder, "simulate", ...args.split(" "));
  expect(JSON.parse(out)).toMatchObject({ matches: 10, seed: "x", rotated: false });
  expect(readFileSync(join(folder, "page.html"), "utf8")).toContain("<svg");
});

test("the bar is drawn once for each percent, and wiped at the end", () => {
  const frames = [];
  const show = progressBar({ isTTY: true, write: (text) => frames.push(text) });
  for (let done = 1; done <= 1000; done++) show(done, 1000);
  expect(frames).toHaveLength(101);
  expect(frames[50]).toBe(`\r\x1b[K${"█".repeat(15)}${"░".repeat(15)} 500 of 1000`);
  expect(frames[100]).toBe("\r\x1b[K");
});
