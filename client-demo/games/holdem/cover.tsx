import { parseCards } from "facedown/kits/cards";
import { buyInRange, type Holdem } from "../../../schema/holdem.ts";
import type { Cover } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { Chips } from "../../pieces/chips.tsx";
import { stakesText } from "./stakes.ts";
import "./cover.css";

function Emblem() {
  return (
    <div class="holdem-emblem" aria-hidden="true">
      <Chips amount={1385} />
      {parseCards("As Kh").map((card) => (
        <PlayingCard key={card} card={card} />
      ))}
      <span class="holdem-disc dealer">D</span>
    </div>
  );
}

export default {
  pitch: "No-limit poker for play chips. Sit down when you like, and leave with what you win.",
  Emblem,
  buyIn: buyInRange,
  stakesText,
  stillTimed: "Someone who keeps others waiting for 5 minutes gets 30 seconds to move.",
} satisfies Cover<Holdem>;
