// What hosts games. None of it is for a browser.
export { type SearchOptions, searchBot } from "../bots/search/search-bot.ts";
export {
  type Export,
  type GameRoomClass,
  gameRoom,
  type MatchRecord,
  type SeenStep,
} from "../room/game-room.ts";
export type { Limits } from "../room/limits.ts";
export type { MatchRoom } from "../room/match-room.ts";
export type { Authenticate } from "./identity.ts";
export { type Mounted, type MountOptions, mount } from "./mount.ts";
export { type ServeOptions, type Serving, serve } from "./serve.ts";
