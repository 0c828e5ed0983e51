import { sentence } from "../../../schema/backgammon/sentences.ts";
import { type Backgammon, backgammon } from "../../../schema/backgammon.ts";
import type { GamePage } from "../../page.ts";
import { Help } from "./help.tsx";
import { MAT } from "./history.tsx";
import { Table } from "./table.tsx";
import { moveWords } from "./words.ts";
import "./table.css";
import "./board.css";

const BEATS: Record<string, number> = {
  opened: 1100,
  rolled: 700,
  moved: 280,
  took: 600,
  won: 1200,
};
/** The emblem's stacks, from the left: how many checkers, with red ones negative. */
const STACKS = [3, 0, -2, 0, 0, 1, -3, 2];

function Emblem() {
  return (
    <svg viewBox="0 0 160 90" aria-hidden="true">
      <rect width="160" height="90" fill="#12483e" />
      {STACKS.map((count, at) => (
        <g key={at} transform={`translate(${at * 20 + 10})`}>
          <path d="M-10 90L0 30l10 60z" fill={at % 2 ? "#c9a769" : "#082722"} />
          <path d="M-10 0L0 20 10 0z" fill={at % 2 ? "#082722" : "#c9a769"} />
          {[81, 64, 47].slice(0, Math.abs(count)).map((y) => (
            <g key={y} fill={count > 0 ? "#fbf5e6" : "#a52338"} stroke="#0006">
              <circle cy={y} r="8.5" />
              <circle cy={y} r="5" />
            </g>
          ))}
        </g>
      ))}
      {["translate(68 28) rotate(-14)", "translate(92 26) rotate(12)"].map((transform) => (
        <g key={transform} transform={transform}>
          <rect x="-9" y="-9" width="18" height="18" rx="4" fill="#fbf5e6" />
          <path
            d="M-4-4h0M4-4h0M0 0h0M-4 4h0M4 4h0"
            stroke="#1b1d2a"
            stroke-width="3"
            stroke-linecap="round"
          />
        </g>
      ))}
    </svg>
  );
}

export default {
  spec: backgammon,
  pitch: "The old race, as a match with the doubling cube. Hit, block, and know when to drop.",
  Emblem,
  Help,
  Table,
  // A game's end is told by `won`, and "round" is not a word of backgammon.
  describe: (event, names) => (event.type === "roundOver" ? "" : sentence(event, names)),
  moveWords,
  beat: ({ type }) => BEATS[type] ?? 0,
  stake: (rules) => rules.stake,
  quick: { rules: { points: 3 }, turnSeconds: 180 },
  exports: { mat: MAT },
} satisfies GamePage<Backgammon>;
