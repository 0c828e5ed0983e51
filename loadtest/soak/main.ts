import { fileURLToPath } from "node:url";
import { runSoak } from "./command.ts";

await runSoak(fileURLToPath(new URL("./server.ts", import.meta.url)));
