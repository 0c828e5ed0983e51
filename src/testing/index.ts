// What a game's tests import. None of it depends on a test runner.
export type { Handle } from "./handle.ts";
export type { Script } from "./script.ts";
export { type TestMatch, type TestOptions, testMatch } from "./test-match.ts";
