// What a game's tests import. None of it depends on a test runner.

export { assertGame, checkGame } from "./check-game.ts";
export type { CheckOptions } from "./checks/options.ts";
export { type CheckName, type Failure, type Report, reportText } from "./checks/report.ts";
export type { Handle } from "./handle.ts";
export { type TestMatch, type TestOptions, testMatch } from "./test-match.ts";
