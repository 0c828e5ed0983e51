import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { GameRoomClass } from "../room/game-room.ts";
import { UsageError } from "./arguments.ts";
import { findGameFile, importGameFile } from "./game-file.ts";

/** What ships with the command. */
export interface Bundled {
  /** Loads the bundled games. Commands call `loadRooms`, which prefers a user's. */
  rooms(): Promise<readonly GameRoomClass[]>;
  /** The folder of the built demo page. */
  page: string;
  /** The folder of Facedown's own package.json. */
  root: string;
}

/** The parts of Facedown's package.json that the command reads. */
export interface Manifest {
  version: string;
  description: string;
  files: string[];
  engines: object;
  allowScripts: object;
  devDependencies: Record<string, string>;
}

/** Reads Facedown's own package.json. */
export const readManifest = ({ root }: Bundled): Manifest =>
  JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const isGame = (value: unknown): value is Game => Boolean((value as Partial<Game>)?.definition);
const isRoom = (value: unknown): value is GameRoomClass =>
  typeof value === "function" && isGame((value as Partial<GameRoomClass>).game);

/** A module's list `rooms`; or else the room classes that it exports; or else its bare games. */
async function roomsIn(exported: Record<string, unknown>, file: string): Promise<GameRoomClass[]> {
  const { gameRoom } = await import("../room/game-room.ts");
  const all = [...new Set(Object.values(exported))];
  const listed = exported.rooms ?? [exported.default].find(Array.isArray);
  const found = listed ?? all.filter(all.some(isRoom) ? isRoom : isGame);
  if (!Array.isArray(found) || found.length === 0) {
    throw new Error(`${file} has no games. Export a list \`rooms\`, a room class, or a game.`);
  }
  const bot = found.length === 1 && typeof exported.bot === "function" && (exported.bot as Bot);
  const rooms = found.map((each, at) => {
    if (isRoom(each)) return each;
    if (isGame(each)) return gameRoom(each, bot ? { bots: { normal: bot } } : {});
    throw new Error(`In ${file}, rooms[${at}] is neither a class from gameRoom() nor a game.`);
  });
  const twice = rooms.map(idOf).find((id, at, ids) => ids.indexOf(id) < at);
  if (twice) throw new Error(`${file} has two games with the id "${twice}".`);
  return rooms;
}

/** The id of the game that a room hosts. */
export const idOf = ({ game }: GameRoomClass): string => game.spec.id;

/** The rooms at a path; with none, those of ./rooms/index.ts; and failing that, the bundled ones. */
export async function loadRooms(
  bundled: Pick<Bundled, "rooms" | "root">,
  path?: string,
): Promise<GameRoomClass[]> {
  const file = findGameFile(path);
  const inCheckout = path === undefined && file === join(bundled.root, "rooms", "index.ts");
  if (file === undefined || inCheckout) return [...(await bundled.rooms())];
  return roomsIn(await importGameFile(file), file);
}

/** The rooms that a command's `[game]` stands for: an id, a path, or with nothing, every one. */
export async function chooseRooms(
  bundled: Bundled,
  game: string | undefined,
  path: string | undefined,
): Promise<GameRoomClass[]> {
  // No id has a dot or a slash.
  if (path === undefined && /[./\\]/.test(game ?? "")) return loadRooms(bundled, game);
  const rooms = await loadRooms(bundled, path);
  const chosen = rooms.filter((room) => game === undefined || idOf(room) === game);
  if (chosen.length > 0) return chosen;
  throw new UsageError(`There is no game "${game}". Choose from ${rooms.map(idOf).join(", ")}.`);
}

/** The same for a command that takes one game. `verb` says what the command does with it. */
export async function chooseRoom(
  bundled: Bundled,
  game: string | undefined,
  path: string | undefined,
  verb: string,
): Promise<GameRoomClass> {
  const rooms = await chooseRooms(bundled, game, path);
  if (rooms[0] && rooms.length === 1) return rooms[0];
  throw new UsageError(`Say which game to ${verb}: ${rooms.map(idOf).join(", ")}.`);
}
