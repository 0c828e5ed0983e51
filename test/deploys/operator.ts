import { join, resolve } from "node:path";
import { BUNDLED_COMMAND } from "../support/build.ts";
import { folderWith, start } from "../support/command.ts";
import { reach } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";

/** What an operator does with one database, by default a new SQLite file, each in a real process. */
export function operator(url) {
  const folder = folderWith();
  const file = join(folder, "live.db");
  const DATABASE_URL = url ?? `sqlite:${file}`;
  const command = (words) => [
    words.includes("--games") ? "dist/main.js" : BUNDLED_COMMAND,
    ...words,
  ];
  return {
    folder,
    file,
    /** Serves one of this folder's releases of a game, or with none the bundled games. */
    serve: (release, env) =>
      spawnServer({ DATABASE_URL, ...env }, command(["serve", ...(release ? games(release) : [])])),
    /** Runs a command to its end. */
    run: (words, env) =>
      start([process.execPath, ...command(words)], { env: { DATABASE_URL, ...env } }).ended,
  };
}

export const games = (release) => ["--games", resolve(`test/deploys/${release}.ts`)];

/** Both players of a table join it again, and get their new connections. */
export async function rejoin(table) {
  table.seats.splice(0, 2, await table.ann.joinById(table.id), await table.bob.joinById(table.id));
  return table.seats;
}

/** Makes the same move for whichever seat is asked, some times or until the match is over. */
export async function play(seats, name, args, times = Number.POSITIVE_INFINITY) {
  for (let made = 0; made < times && !seats[0].state.over; made++) {
    const answer = await seats.find(({ update }) => update.turn).move(name, args);
    if (!answer.step) throw new Error(answer.message);
    await reach(seats, answer.step);
  }
}
