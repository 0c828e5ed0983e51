// Many matches between bots, and three ways to show what they found.
export { simulationPage } from "./page.ts";
export type { Simulation } from "./report.ts";
export { type SimulateOptions, simulate } from "./simulate.ts";
export { simulationJson, simulationText } from "./text.ts";
