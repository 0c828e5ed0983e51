// Every effect, one a line.
export { blind } from "./blind.ts";
export { cursed } from "./cursed.ts";
export { lucky } from "./lucky.ts";
export { poison } from "./poison.ts";
export { shield } from "./shield.ts";
