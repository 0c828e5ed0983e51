// What a roll of 5 or more can bring, one item a line.
export { goldenMushroom } from "../items/golden-mushroom.ts";
export { lightning } from "../items/lightning.ts";
export { star } from "../items/star.ts";
