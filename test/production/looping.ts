import { adding } from "../recovery/adding.ts";

/** Adding 7 never returns. */
export const game = adding("looping", {
  onAdd(_context, amount) {
    while (amount === 7);
  },
});
