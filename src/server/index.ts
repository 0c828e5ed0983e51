// What hosts games. None of it is for a browser.
export { type SearchOptions, searchBot } from "../bots/search/search-bot.ts";
export type { ServerEvent } from "../protocol/events.ts";
export type { Export, MatchRecord, SeenStep } from "../replay/exports.ts";
export { type GameRoomClass, gameRoom } from "../room/game-room.ts";
export type { MatchRoom } from "../room/match-room.ts";
export type { Admin } from "./backend/admin.ts";
export { type Mounted, type MountOptions, mount } from "./mount.ts";
export { type ServeOptions, type Serving, serve } from "./serve.ts";
