import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** Hosts matches of Poker Mario Kart. */
export class PokerMarioKartRoom extends gameRoom(game, { bots: { normal: bot } }) {}
