import type { Nightfall } from "../../../schema/nightfall.ts";
import type { Cover } from "../../page.ts";
import { Emblem } from "./art.tsx";

export default {
  pitch: "Wolves are hiding in the village. Talk, accuse and vote before they have eaten you all.",
  Emblem,
  hosted: true,
  stillTimed: "Each day's talk still ends after 8 minutes, and its vote after 2 minutes.",
} satisfies Cover<Nightfall>;
