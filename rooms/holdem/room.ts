import { gameRoom } from "facedown/server";
import { bot } from "./bot.ts";
import { handHistory } from "./hand-history.ts";
import { game } from "./rules.ts";

/** A hold'em cash table. Its hand histories are a run of JSON objects, so not one JSON document. */
export class HoldemRoom extends gameRoom(game, {
  bots: { normal: bot },
  exports: { ohh: { extension: "ohh", contentType: "text/plain", write: handHistory } },
}) {}
