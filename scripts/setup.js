// Sets the checkout up for an npm script. The goals are listed in setup/goals.js.
import { setUp } from "./setup/goals.js";

await setUp(process.argv[2] ?? "all");
