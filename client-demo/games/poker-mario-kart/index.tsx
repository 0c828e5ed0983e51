import { type Kart, type KartEvent, pokerMarioKart } from "../../../schema/poker-mario-kart.ts";
import type { GamePage } from "../../page.ts";
import { advance } from "./advance.ts";
import cover from "./cover.tsx";
import { Help } from "./help.tsx";
import { moveWords } from "./move-words.ts";
import { Table } from "./table.tsx";
import { describe } from "./words.ts";
import "./table.css";
import "./items.css";
import "./motion.css";

const BEATS: Partial<Record<KartEvent["type"], number>> = {
  roundBegan: 600,
  anted: 350,
  chipsLost: 1000,
  rolled: 2200,
  dealt: 500,
  itemUsed: 1700,
  itemBlocked: 1900,
  aimed: 1300,
  cardStolen: 1300,
  handChanged: 1300,
  handShuffled: 1000,
  effectGained: 1400,
  effectWasted: 900,
  effectEnded: 600,
  drew: 900,
  shown: 1100,
  potPaid: 2600,
};

export default {
  ...cover,
  spec: pokerMarioKart,
  Help,
  Table,
  describe,
  moveWords,
  beat: ({ type }) => BEATS[type] ?? 0,
  advance,
} satisfies GamePage<Kart>;
