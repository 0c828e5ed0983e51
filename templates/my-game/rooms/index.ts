import { GameRoom } from "./my-game/room.ts";

/** Every game of this project. A line here puts it in the server, the checks and the page. */
export const rooms = [GameRoom];
