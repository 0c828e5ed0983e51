import type { EventOf } from "facedown";
import { type Export, gameRoom } from "facedown/server";
import type { Backgammon } from "../../schema/backgammon.ts";
import { bot } from "./bot.ts";
import { toMat } from "./mat.ts";
import { recordOf } from "./record.ts";
import { game } from "./rules.ts";

const mat: Export<Backgammon> = {
  extension: "mat",
  contentType: "text/plain; charset=utf-8",
  async write({ terms, steps }) {
    const events: EventOf<Backgammon>[] = [];
    for await (const step of steps) events.push(...step.events);
    const record = recordOf(terms.rules.points, events);
    return record.games.length > 0 ? toMat(record) : null;
  },
};

/** Hosts backgammon matches, and exports them as `.mat` files. */
export class BackgammonRoom extends gameRoom(game, { bots: { normal: bot }, exports: { mat } }) {}
