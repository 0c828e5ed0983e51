import { pace } from "../shell/address.ts";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** The pace at which events are played out: none for someone who is not looking, or asked not. */
export const motionPace = (): number => (reduced.matches || document.hidden ? 0 : pace);
