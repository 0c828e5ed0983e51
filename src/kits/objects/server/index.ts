// The half of the objects kit that hosts a world. None of it is for a browser.
export { type ObjectRoomClass, objectRoom } from "./room.ts";
