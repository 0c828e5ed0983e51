import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** The Colyseus Room that hosts the game. */
export class GameRoom extends gameRoom(game, { bots: { normal: bot } }) {}
