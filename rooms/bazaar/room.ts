import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** Hosts matches of Bazaar. */
export class BazaarRoom extends gameRoom(game, { bots: { normal: bot } }) {}
