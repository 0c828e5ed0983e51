import { OvertakeRoom } from "../games/colyseus.ts";
import { serveRoom } from "./bare-colyseus.ts";

await serveRoom(OvertakeRoom);
