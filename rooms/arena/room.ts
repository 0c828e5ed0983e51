import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** Hosts Numero for two to four players. */
export class ArenaRoom extends gameRoom(game, { bots: { normal: bot } }) {}
