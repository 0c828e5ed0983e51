import { objectRoom } from "facedown/kits/objects/server";
import { bot } from "./bot.ts";
import { game } from "./rules.ts";

/** Hosts `sandbox`. */
export class SandboxRoom extends objectRoom(game, { bot }) {}
