import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** Hosts the Numero solitaire. */
export class DealerRoom extends gameRoom(game, { bots: { normal: bot } }) {}
