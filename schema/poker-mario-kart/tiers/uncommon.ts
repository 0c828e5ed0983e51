// What a roll of 3 or 4 can bring, one item a line.
export { blooper } from "../items/blooper.ts";
export { boo } from "../items/boo.ts";
export { mushroom } from "../items/mushroom.ts";
export { poisonMushroom } from "../items/poison-mushroom.ts";
export { redShell } from "../items/red-shell.ts";
