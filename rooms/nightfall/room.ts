import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** Hosts matches of Nightfall. */
export class NightfallRoom extends gameRoom(game, { bots: { normal: bot } }) {}
