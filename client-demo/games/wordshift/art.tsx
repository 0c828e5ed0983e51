// Everything here is drawn in a cell of 100 by 100.
import type { ComponentType } from "preact";
import { isNoun, type Noun, type Word } from "../../../schema/wordshift/words.ts";

const THINGS: Record<Noun, ComponentType> = {
  otter: () => (
    <>
      <path d="M62 88q32 2 31-30-9 17-29 15z" fill="#8a5630" />
      <path d="M26 92q-4-40 24-42 28 2 24 42z" fill="#a96d3e" />
      <ellipse cx="50" cy="79" rx="13" ry="13" fill="#f3dcb8" />
      <path d="M22 30a8 8 0 1 1 13-9M78 30a8 8 0 1 0-13-9" fill="#8a5630" />
      <ellipse cx="50" cy="39" rx="30" ry="25" fill="#bd7f4a" />
      <ellipse cx="50" cy="49" rx="18" ry="13" fill="#f9e8cb" />
      <path d="M38 33v2M62 33v2M48 43h4" stroke="#24140a" stroke-width="8" />
      <path d="M42 52q4 4 8-2 4 6 8 2" fill="none" stroke="#24140a" stroke-width="2" />
      <path d="M33 47l-17-3M33 52l-16 4M67 47l17-3M67 52l16 4" stroke="#fff" stroke-width="1.5" />
    </>
  ),
  newt: () => (
    <g fill="none" stroke="#f58b3c">
      <path d="M27 36l7 11 32-3 8-11M26 72l10-8 26 2 11 8" stroke-width="6" />
      <path d="M50 36q-6 18 0 32" stroke-width="20" />
      <path d="M50 66q6 22-18 23" stroke-width="9" />
      <ellipse cx="51" cy="24" rx="15" ry="14" fill="#f9a254" />
      <path d="M44 20v1M58 20v1" stroke="#24140a" stroke-width="6" />
      <path d="M47 44v1M49 54v1M48 64v1" stroke="#ffe9a8" stroke-width="5" />
    </g>
  ),
  pearl: () => (
    <>
      <path d="M14 62Q6 16 50 14q44 2 36 48z" fill="#c982b4" />
      <path d="M50 62L24 28M50 62V18M50 62l26-34" stroke="#9d5a8c" stroke-width="3" />
      <path d="M10 62h80q-6 26-40 26T10 62" fill="#eeb4d8" />
      <circle cx="50" cy="55" r="19" fill="#fffafc" stroke="#d9cdea" stroke-width="3" />
      <path d="M82 6l3 8 8 3-8 3-3 8-3-8-8-3 8-3z" fill="#fff3b8" />
    </>
  ),
  acorn: () => (
    <>
      <path d="M27 46q-2 34 23 43 25-9 23-43z" fill="#e0aa52" />
      <path d="M19 49q2-27 31-27t31 27z" fill="#8b5e34" />
      <path d="M50 24q0-9 7-13" fill="none" stroke="#8b5e34" stroke-width="6" />
      <path d="M37 57q0 12 6 18" fill="none" stroke="#f8dc9c" stroke-width="4" />
    </>
  ),
  barrel: () => (
    <>
      <path d="M27 12h46q19 38 0 76H27q-19-38 0-76" fill="#b9793f" />
      <path d="M41 13q-8 37 0 74M59 13q8 37 0 74" fill="none" stroke="#7c4a22" stroke-width="2" />
      <path d="M22 30h56M22 70h56" stroke="#cfd8dc" stroke-width="7" />
    </>
  ),
  reed: () => (
    <>
      <rect x="2" y="2" width="96" height="96" rx="14" fill="#27552f" />
      <path
        d="M28 92V34M52 92V20M75 92V40M40 92q0-24-26-38M62 92q0-20 25-26"
        fill="none"
        stroke="#69ab5a"
        stroke-width="4"
      />
      <path d="M28 26v18M52 14v20M75 32v17" stroke="#a98048" stroke-width="10" />
    </>
  ),
  pool: () => (
    <>
      <rect x="3" y="3" width="94" height="94" rx="30" fill="#2b7fc4" />
      <path
        d="M18 36q8-9 16 0t16 0M48 54q8-9 16 0t16 0M22 73q8-9 16 0t16 0"
        fill="none"
        stroke="#c2e7ff"
        stroke-width="4"
      />
    </>
  ),
  thorn: () => (
    <>
      <path
        d="M50 5l8 26 24-13-13 24 26 8-26 8 13 24-24-13-8 26-8-26-24 13 13-24-26-8 26-8-13-24 24 13z"
        fill="#b57be0"
      />
      <circle cx="50" cy="50" r="13" fill="#4d2470" />
    </>
  ),
  ember: () => (
    <>
      <path d="M52 7q2 20 18 34 26 44-20 50-42-4-26-48l10 9q-2-28 18-45" fill="#f2552c" />
      <path d="M51 46q26 34-1 39-24-5 1-39" fill="#ffd75e" />
    </>
  ),
  frost: () => (
    <g fill="none" stroke="#c9f3ff" stroke-width="5">
      {[0, 60, 120].map((turn) => (
        <path
          key={turn}
          d="M50 9v82M38 16l12 12 12-12M38 84l12-12 12 12"
          transform={`rotate(${turn} 50 50)`}
        />
      ))}
    </g>
  ),
};

/** A word's tile. Nouns are square, properties are round, and a word in a rule is filled in. */
function Tile({ word, lit }: { word: Word; lit: boolean }) {
  const joins = word === "is" || word === "and";
  const part = isNoun(word) ? "noun" : joins ? "join" : "property";
  const inset = joins ? 14 : 4;
  const side = 100 - 2 * inset;
  return (
    <g class={`wordshift-tile ${part}${lit ? " lit" : ""}`}>
      <rect x={inset} y={inset} width={side} height={side} rx={part === "property" ? 36 : 9} />
      <text
        x="50"
        y="59"
        textLength={word.length > 4 ? 80 : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {word.toUpperCase()}
      </text>
    </g>
  );
}

/** A thing, or the tile that bears a word. */
export function Drawing({ kind, word, lit = true }: { kind: Word; word: boolean; lit?: boolean }) {
  if (word || !isNoun(kind)) return <Tile word={kind} lit={lit} />;
  const Thing = THINGS[kind];
  return (
    <g stroke-linecap="round" stroke-linejoin="round">
      <Thing />
    </g>
  );
}

/** A thing at the size of the text beside it. */
export function Glyph({ noun }: { noun: Noun }) {
  return (
    <svg class="wordshift-glyph" viewBox="0 0 100 100" aria-hidden="true">
      <Drawing kind={noun} word={false} />
    </svg>
  );
}
