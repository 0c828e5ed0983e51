import type { Bot } from "facedown";
import type { Arena } from "../../schema/arena.ts";
import { greedyBot } from "../numero/bot.ts";

/** Plays each turn for the most points that it can find. */
export const bot: Bot<Arena> = greedyBot;
