// What a roll of 1 or 2 can bring, one item a line.
export { bananaPeel } from "../items/banana-peel.ts";
export { greenShell } from "../items/green-shell.ts";
