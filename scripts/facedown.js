// The `facedown` command in a checkout. It runs in this very process, so that signals reach it.
import { setUp } from "./setup/goals.js";

await setUp("run");
await import(new URL("../dist/main.js", import.meta.url).href);
