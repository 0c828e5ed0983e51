import { rooms } from "../../rooms/index.ts";
import { serveDoomed } from "./doomed.ts";

await serveDoomed(rooms);
