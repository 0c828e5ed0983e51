import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** The room that hosts a level of Wordshift. */
export class WordshiftRoom extends gameRoom(game, { bots: { normal: bot } }) {}
