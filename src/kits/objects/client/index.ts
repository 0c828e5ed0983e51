// The half of the objects kit that a page uses. It runs no rules, and is safe in a browser.
export { ask } from "./ask.ts";
export { Hand } from "./hand.ts";
