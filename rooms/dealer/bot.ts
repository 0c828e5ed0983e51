import type { Bot } from "facedown";
import type { Dealer } from "../../schema/dealer.ts";
import { greedyBot } from "../numero/bot.ts";

/** Plays each turn for the most points that it can find. */
export const bot = greedyBot as Bot<Dealer>;
