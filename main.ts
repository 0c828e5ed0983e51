#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { run } from "./src/cli/run.ts";

const root = new URL(import.meta.url.endsWith(".js") ? "../" : "./", import.meta.url);

await run({
  rooms: async () => (await import("./rooms/index.ts")).rooms,
  page: fileURLToPath(new URL("dist/client-demo", root)),
  root: fileURLToPath(root),
});
