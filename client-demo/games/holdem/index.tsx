import type { EventOf } from "facedown";
import { parseCards } from "facedown/kits/cards";
import { narrate } from "../../../schema/holdem/narrate.ts";
import { buyInRange, type Holdem, holdem } from "../../../schema/holdem.ts";
import type { GamePage } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { Chips } from "../../pieces/chips.tsx";
import { advance } from "./advance.ts";
import { Help } from "./help.tsx";
import { Table } from "./table.tsx";
import "./table.css";
import "./seat.css";
import "./dock.css";

const BEATS: Partial<Record<EventOf<Holdem>["type"], number>> = {
  newHand: 200,
  ante: 100,
  smallBlind: 250,
  bigBlind: 250,
  dealt: 450,
  fold: 300,
  check: 300,
  call: 350,
  bet: 400,
  raise: 400,
  returned: 200,
  collected: 400,
  board: 600,
  show: 500,
  muck: 300,
  won: 900,
};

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

function describe(event: EventOf<Holdem>, names: readonly string[]): string | undefined {
  if (event.type === "roundOver") return `Hand ${event.round} is over.`;
  return narrate(event, (seat) => names[seat] ?? "");
}

export default {
  spec: holdem,
  pitch: "No-limit poker for play chips. Sit down when you like, and leave with what you win.",
  Emblem,
  Help,
  Table,
  describe,
  headline: () => "The table has closed",
  beat: ({ type }) => BEATS[type] ?? 0,
  advance,
  buyIn: buyInRange,
  ownActions: ["sitOut", "sitIn", "topUp", "leave"],
  exports: { ohh: "Download every hand" },
} satisfies GamePage<Holdem>;
