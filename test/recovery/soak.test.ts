import { execFile } from "node:child_process";
import { test } from "vitest";

const soak = (script, options) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      ["--import", "tsx", script, ...options.split(" ")],
      (error, out, err) =>
        resolve({ code: error?.code ?? 0, last: out.trim().split("\n").at(-1), all: out + err }),
    );
  });

test.concurrent("no move and no chip is lost when the server is killed", async ({ expect }) => {
  const { code, last, all } = await soak(
    "loadtest/soak/main.ts",
    "--kills 4 --most-moves 40 --idle-seconds 25",
  );
  expect(last, all).toMatch(/^\d{2,} moves acknowledged, 0 lost, 0 doubled; ledger difference 0;/);
  expect(code, all).toBe(0);
}, 300_000);

test.concurrent("the soak fails a server that replies before it stores", async ({ expect }) => {
  const options = "--kills 2 --games holdem --most-moves 40 --seconds 90";
  const { code, last, all } = await soak("test/recovery/hasty-soak.ts", options);
  expect(last, all).toMatch(/acknowledged, [1-9]\d* lost/);
  expect(code).toBe(1);
}, 300_000);
