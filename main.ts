#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { rooms } from "./rooms/index.ts";
import { run } from "./src/cli/run.ts";

const built = import.meta.url.endsWith(".js") ? "./" : "./dist/";

await run({ rooms, page: fileURLToPath(new URL(`${built}client-demo`, import.meta.url)) });
