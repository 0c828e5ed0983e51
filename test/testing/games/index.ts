import { bridge } from "./bridge.ts";
import { chase } from "./chase.ts";
import { cipher } from "./cipher.ts";
import { council } from "./council.ts";
import { court } from "./court.ts";
import { draft } from "./draft.ts";
import { fireworks } from "./fireworks.ts";
import { fishing } from "./fishing.ts";
import { forehead } from "./forehead.ts";
import { hearts } from "./hearts.ts";
import { market } from "./market.ts";
import { mines } from "./mines.ts";
import { mission } from "./mission.ts";
import { ranks } from "./ranks.ts";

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
  [
    chase,
    {
      "late searches avoid the runner": /offers\[0\]\.args\.to/,
      "seen a turn early": /view\.lastSeen/,
      "a search next to the runner": /view\.warm/,
    },
  ],
  [
    ranks,
    {
      "ranks once four have fallen": /view\.pieces\[\d+\]\.rank/,
      "pieces are listed by rank": /view\.pieces\[\d+\]\.(cell|seat)/,
      "no attack on a bomb is offered": /: offers\[/,
      "a bomb tells where the flag is": /events\[\d\]\.flag/,
    },
  ],
  [
    council,
    {
      "a reshuffle lists the buried laws": /events\[\d\]\.laws/,
      "the fourth deputy knows the chief": /offers\[0\]\.args\.at/,
      "an inspection tells the role, not the party": /events\[\d\]\.told/,
      "the deputy hears an inspection": /events\[\d\]\.(told|whom)/,
    },
  ],
  [
    bridge,
    {
      "partners see the last two cards": /view\.seats\[\d\]\.hand/,
      "the dummy stays open for the next deal": /view\.seats\[2\]\.hand/,
      "a pause when trumps run out": /: pause is/,
    },
  ],
  [
    court,
    {
      "a tied duel shows the cards": /events\[\d\]\.cards/,
      "the last draw shows the card set aside": /events\[\d\]\.aside/,
    },
  ],
  [
    market,
    {
      "the leader is named in the last age": /view\.leader/,
      "a pick tells its colour": /events\[\d\]\.odd/,
      "the last age's burnt card is shown": /events\[\d\]\.card/,
    },
  ],
  [
    fishing,
    {
      "only those who have it may answer": /: (waiting|view\.phase|offers)/,
      "an answer from one who has it renews the question": /: (turn\.id|deadlines)/,
      "a bribe is limited by the asker's fish": /offers\[0\]\.args\.with/,
      "a channel needs two to speak": /: channels\.speak/,
      "a channel is heard by all if it is empty": /: channels\.hear/,
    },
  ],
  [
    forehead,
    {
      "spectators see all": /view\.seats\[\d\]\.card/,
      "the last deal lists the deck": /view\.unseen/,
      "late raises stop at the total": /: offers\[/,
    },
  ],
];
