#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { run } from "./src/cli/run.ts";

const root = new URL(import.meta.url.endsWith(".js") ? "../" : "./", import.meta.url);

const bundled = {
  rooms: async () => (await import("./rooms/index.ts")).rooms,
  page: fileURLToPath(new URL("dist/client-demo", root)),
  root: fileURLToPath(root),
};

await run(bundled, async (options) => (await import("./loadtest/index.ts")).loadtest(options));
