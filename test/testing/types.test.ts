import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("a wrong phase, move, argument or event name does not compile", () => {
  const tsc = ["node_modules/typescript/bin/tsc", "-p", "test/testing/types"];
  const { status, stdout, stderr } = spawnSync(process.execPath, tsc, { encoding: "utf8" });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: "" });
});
