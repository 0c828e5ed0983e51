import type { Word } from "../../../schema/wordshift/words.ts";
import { wordshift } from "../../../schema/wordshift.ts";
import type { GamePage } from "../../page.ts";
import { Drawing } from "./art.tsx";
import { Help } from "./help.tsx";
import { Table } from "./table.tsx";
import { describe, type Wordshift } from "./words.ts";
import "./wordshift.css";

const SENTENCE: Word[] = ["otter", "is", "you"];
const SCENE: Word[] = ["reed", "otter", "barrel", "pool", "pearl"];

function Emblem() {
  return (
    <svg class="wordshift-emblem" viewBox="-20 -45 540 304" aria-hidden="true">
      {SENTENCE.map((kind, at) => (
        <g key={kind} transform={`translate(${100 + at * 100} 0)`}>
          <Drawing kind={kind} word />
        </g>
      ))}
      {SCENE.map((kind, at) => (
        <g key={kind} transform={`translate(${at * 100} 114)`}>
          <Drawing kind={kind} word={false} />
        </g>
      ))}
    </svg>
  );
}

export default {
  spec: wordshift,
  pitch: "A puzzle whose rules lie on the board. Push the words, and the world changes.",
  Emblem,
  Help,
  Table,
  describe,
  headline: ({ ending, title }) => `${title} is ${ending === "solved" ? "solved" : "unsolved"}`,
  // A step holds nothing up, so that the keys never wait for an animation.
  beat: ({ type }) => (type === "won" ? 700 : 0),
  quick: { seats: 1, turnSeconds: 0 },
} satisfies GamePage<Wordshift>;
