import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** The room that hosts a game of Dynasty. */
export class DynastyRoom extends gameRoom(game, { bots: { normal: bot } }) {}
