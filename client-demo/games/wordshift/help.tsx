import type { Terms } from "facedown";
import { NOUNS, PROPERTIES } from "../../../schema/wordshift/words.ts";
import { Glyph } from "./art.tsx";
import { MEANINGS, type Wordshift } from "./words.ts";

/** The rules, the controls, and what each word means. */
export function Help({ terms }: { terms: Terms<Wordshift> }) {
  return (
    <>
      <p>
        The words on the board are the rules. Get something that is <b>YOU</b> into a cell with
        something that is <b>WIN</b>. Words can always be pushed, so you can break rules and make
        new ones.
      </p>
      <h3>Moving</h3>
      <p>
        Step with the arrow keys, WASD, a swipe or the pad. Z undoes a move and R restarts, even
        when nothing is YOU any more. If you are stuck, press Hint. A level allows{" "}
        {terms.rules.moveLimit} moves. This browser remembers the levels that you have solved.
      </p>
      <h3>Sentences</h3>
      <p>
        A sentence reads left to right or top to bottom: a noun, IS, then a property or another
        noun. AND joins several on either side. Words that are part of a sentence light up.
      </p>
      <ul>
        {PROPERTIES.map((property) => (
          <li key={property}>
            <b>{property.toUpperCase()}</b>: {MEANINGS[property]}.
          </li>
        ))}
        <li>
          <b>A noun</b>: ACORN IS PEARL turns every acorn into a pearl. ACORN IS ACORN keeps it from
          changing.
        </li>
      </ul>
      <p>A rule acts as soon as it is made, and what is destroyed cannot win.</p>
      <h3>The things</h3>
      <p class="wordshift-things">
        {NOUNS.map((noun) => (
          <span key={noun}>
            <Glyph noun={noun} />
            {noun}
          </span>
        ))}
      </p>
      <h3>Two players</h3>
      <p>
        You move in turn and win together. P passes your turn. The bot knows the way, so keep
        passing and it will lead you. Choose your company under Levels.
      </p>
    </>
  );
}
