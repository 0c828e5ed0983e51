import { objectRoom } from "facedown/kits/objects/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** Hosts `kitchen`. */
export class KitchenRoom extends objectRoom(game, { bot }) {}
