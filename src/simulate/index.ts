// Many matches between bots, and two ways to show what they found.
export { simulationPage } from "./page.ts";
export type { Simulation } from "./report.ts";
export { type SimulateOptions, simulate } from "./simulate.ts";
export { simulationText } from "./text.ts";
