// The half of the objects kit that hosts a world. None of it is for a browser.
export type { DriveOptions } from "./drive.ts";
export { type ObjectRoomClass, type ObjectRoomOptions, objectRoom } from "./room.ts";
