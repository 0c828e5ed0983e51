import type { EventOf } from "facedown";
import { narrate } from "../../../schema/holdem/narrate.ts";
import { type Holdem, holdem } from "../../../schema/holdem.ts";
import type { GamePage } from "../../page.ts";
import { advance } from "./advance.ts";
import cover from "./cover.tsx";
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

function describe(event: EventOf<Holdem>, names: readonly string[]): string | undefined {
  if (event.type === "roundOver") return `Hand ${event.round} is over.`;
  return narrate(event, (seat) => names[seat] ?? "");
}

export default {
  ...cover,
  spec: holdem,
  Help,
  Table,
  describe,
  headline: () => "The table has closed",
  beat: ({ type }) => BEATS[type] ?? 0,
  advance,
  ownActions: ["sitOut", "sitIn", "topUp", "leave", "plan"],
  exports: { ohh: "Download every hand" },
} satisfies GamePage<Holdem>;
