import type { Terms } from "facedown";
import { ORDER_POINTS } from "../../../schema/bazaar/goods.ts";
import { type Bazaar, bazaar, MAX_GOODS_A_SIDE, MAX_PROPOSALS } from "../../../schema/bazaar.ts";
import type { GamePage } from "../../page.ts";
import { counted } from "../../pieces/words.ts";
import cover from "./cover.tsx";
import { Table } from "./table.tsx";
import { describe, moveWords } from "./words.ts";
import "./bazaar.css";

function Help({ terms }: { terms: Terms<Bazaar> }) {
  return (
    <>
      <p>
        You have a secret order of three goods. After {counted(terms.rules.days, "day")}, each time
        that your goods fill it is worth {ORDER_POINTS} points, and each good left over is worth 1.
        The most points win. Others see how many goods you hold, but not which.
      </p>
      <h3>On your turn</h3>
      <ul>
        <li>You draw two goods.</li>
        <li>
          You may propose {MAX_PROPOSALS} trades, with up to {MAX_GOODS_A_SIDE} goods on each side
          and no good on both. Once all have answered, you trade with one of them or with nobody.
        </li>
        <li>Once in the match you may steal a good at random. Only you two see which it was.</li>
      </ul>
      <h3>On other turns</h3>
      <p>Accept a proposal, decline it, or make a counter-offer. Saying nothing costs nothing.</p>
    </>
  );
}

const BEATS: Record<string, number> = { traded: 1600, stole: 1600, noDeal: 900 };

export default {
  ...cover,
  spec: bazaar,
  Help,
  Table,
  describe,
  moveWords,
  beat: ({ type }) => BEATS[type] ?? 0,
} satisfies GamePage<Bazaar>;
