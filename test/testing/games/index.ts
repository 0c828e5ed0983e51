import { cipher } from "./cipher.ts";
import { draft } from "./draft.ts";
import { fireworks } from "./fireworks.ts";
import { hearts } from "./hearts.ts";
import { mines } from "./mines.ts";
import { mission } from "./mission.ts";

/** Games that are sound unless one of their leaks is named, with what must be reported for each. */
export const planted = [
  [
    mission,
    {
      "spies see the seer": /view\.seats\[\d\]\.role/,
      "roles in the fourth mission": /view\.seats\[\d\]\.role/,
      "cards in seat order": /events\[\d\]\.cards/,
      "pause for a spy": /: pause is/,
    },
  ],
  [
    mines,
    {
      "a scan is told to all": /events\[\d\]\.count/,
      "the last dig is safe": /offers\[0\]\.args\.cell/,
      "which mine was hit": /events\[\d\]\.at/,
    },
  ],
  [
    draft,
    {
      "the next pack is seen": /view\.seats\[\d\]\.pack/,
      "sets are counted early": /view\.seats\[\d\]\.sets/,
      "passing right tells the wrong seat": /events\[\d\]\.pack/,
    },
  ],
  [
    hearts,
    {
      "every seat hears a pass": /events\[\d\]\.cards/,
      "a late play says if it was forced": /events\[\d\]\.extra/,
      "the widow goes out a trick early": /events\[\d\]\.extra/,
      "the place in a sorted hand": /events\[\d\]\.extra/,
    },
  ],
  [
    fireworks,
    {
      "own hand once the deck is out": /view\.seats\[\d\]\.hand/,
      "a draw is told to its seat": /events\[\d+\]\.card/,
      "only safe plays at the end": /offers\[0\]\.args\.at/,
      "a hint names the cards": /events\[\d\]\.places/,
    },
  ],
  [
    cipher,
    {
      "the code is sent": /view\.code/,
      "the fifth guess gets a digit": /events\[\d\]\.first/,
    },
  ],
];
