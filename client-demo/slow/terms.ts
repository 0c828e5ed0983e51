import type { Terms } from "facedown";

/** The times for a turn, in seconds, that the page offers for a slow match. */
export const SLOW_SECONDS = [3600, 43_200, 86_400, 259_200, 604_800];

/** Whether a turn lasts an hour or more, so that the players need not be there together. */
export const isSlow = ({ turnSeconds }: Pick<Terms, "turnSeconds">): boolean => turnSeconds >= 3600;
