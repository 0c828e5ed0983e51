import type { Bazaar } from "../../../schema/bazaar.ts";
import type { Cover } from "../../page.ts";
import { Emblem } from "./art.tsx";

export default {
  pitch: "Haggle for the goods that fill your secret order, and pick one pocket on the way.",
  Emblem,
  hosted: true,
  stillTimed: "Players still have only 40 seconds to answer a proposal.",
} satisfies Cover<Bazaar>;
