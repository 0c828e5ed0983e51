import type { GameRoomClass } from "facedown/server";
import { ArenaRoom } from "./arena/room.ts";
import { BackgammonRoom } from "./backgammon/room.ts";
import { BazaarRoom } from "./bazaar/room.ts";
import { DealerRoom } from "./dealer/room.ts";
import { DynastyRoom } from "./dynasty/room.ts";
import { HoldemRoom } from "./holdem/room.ts";
import { KitchenRoom } from "./kitchen/room.ts";
import { NightfallRoom } from "./nightfall/room.ts";
import { PokerMarioKartRoom } from "./poker-mario-kart/room.ts";
import { SandboxRoom } from "./sandbox/room.ts";
import { WordshiftRoom } from "./wordshift/room.ts";

/** Every game that ships with Facedown. A line here puts it in the server, the checks and the demo. */
export const rooms: GameRoomClass[] = [
  PokerMarioKartRoom,
  HoldemRoom,
  BackgammonRoom,
  ArenaRoom,
  DealerRoom,
  DynastyRoom,
  NightfallRoom,
  BazaarRoom,
  WordshiftRoom,
  KitchenRoom,
  SandboxRoom,
];
