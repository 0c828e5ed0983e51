import { ENDINGS, sentences } from "../../../schema/dynasty/sentences.ts";
import { type Dynasty, dynasty } from "../../../schema/dynasty.ts";
import type { GamePage } from "../../page.ts";
import { Face } from "./face.tsx";
import { Help } from "./help.tsx";
import { moveWords } from "./move-words.ts";
import { Table } from "./table.tsx";
import type { Happening, State } from "./view.ts";
import "./cards.css";
import "./table.css";
import "./prompt.css";

const BEATS: Partial<Record<Happening["type"], number>> = {
  turnBegan: 900,
  played: 1300,
  lobbied: 1000,
  favorSpent: 1000,
  assigned: 700,
  battle: 2600,
  recruited: 700,
  discarded: 400,
  searched: 1400,
  fetched: 900,
};
const LINE_MS = 450;
const MOST_LINES = 6;

/** These are told over the table as it was, so that the cards that they name are still there. */
const TOLD_FIRST: readonly string[] = ["paid", "played", "chain", "battle", "searched"];

function advance(state: State, event: Happening, after: State): void {
  if (!TOLD_FIRST.includes(event.type)) Object.assign(state, structuredClone(after));
  if (event.type !== "battle" || !event.fell) return;
  const province = state.seats[event.seat]?.provinces[event.province];
  if (province) province.fallen = true;
}

function describe(event: Happening, names: readonly string[]): string | undefined {
  // A payment is told once, when it is made or cancelled.
  if (event.type === "roundOver" || event.type === "announced") return "";
  const lines = sentences(event, names).map(({ depth, text }) => "   ".repeat(depth) + text);
  return lines.join("\n") || undefined;
}

function headline({ ending, winners: [winner], seats }: State): string | undefined {
  const why = Object.entries(ENDINGS).find(([reason]) => reason === ending)?.[1];
  return why && `${winner === undefined ? "A draw" : `${seats[winner]?.name} wins`}: ${why}`;
}

function Emblem() {
  return (
    <div class="dynasty-emblem" aria-hidden="true">
      {["Heron Champion", "Cinder Gate", "Twin Sabres"].map((name) => (
        <Face key={name} name={name} />
      ))}
    </div>
  );
}

export default {
  spec: dynasty,
  pitch: "Raise a clan from four provinces, and win by the sword or by honor. A duel of cards.",
  Emblem,
  Help,
  Table,
  describe,
  headline,
  moveWords,
  beat: (event) =>
    event.type === "chain"
      ? LINE_MS * Math.min(event.lines.length, MOST_LINES)
      : (BEATS[event.type] ?? 0),
  advance,
  // A newcomer has many cards to read.
  quick: { turnSeconds: 300 },
} satisfies GamePage<Dynasty>;
