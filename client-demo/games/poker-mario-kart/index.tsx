import { parseCards } from "facedown/kits/cards";
import { describeEvent } from "../../../schema/poker-mario-kart/log.ts";
import { type Kart, type KartEvent, pokerMarioKart } from "../../../schema/poker-mario-kart.ts";
import type { GamePage } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { advance } from "./advance.ts";
import { Art } from "./art.tsx";
import { Help } from "./help.tsx";
import { Table } from "./table.tsx";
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

function Emblem() {
  return (
    <div class="kart-emblem" aria-hidden="true">
      <div>
        {parseCards("Qd Kc Ah").map((card) => (
          <PlayingCard key={card} card={card} />
        ))}
      </div>
      {["banana-peel", "green-shell", "lightning", "star"].map((id) => (
        <Art key={id} id={id} />
      ))}
    </div>
  );
}

export default {
  spec: pokerMarioKart,
  pitch: "Five-card draw with shells, ink and lightning. Fall behind, and your items get better.",
  Emblem,
  Help,
  Table,
  describe: describeEvent,
  beat: ({ type }) => BEATS[type] ?? 0,
  advance,
  quick: { rules: { anteStep: 5 }, turnSeconds: 180 },
} satisfies GamePage<Kart>;
