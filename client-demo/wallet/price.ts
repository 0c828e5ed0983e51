import type { Terms } from "facedown";
import type { Covered } from "../shell/pages.ts";

/** Whether a seat may cost chips. In a game that holds them it may, unless its page says not. */
export const takesChips = ({ page, info }: Covered, rules: Terms["rules"]): boolean =>
  info.usesBank && page.stake?.(rules) !== 0;
