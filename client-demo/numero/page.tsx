// What the pages of `arena` and `dealer` have in common.
import type { Card } from "../../schema/numero/cards.ts";
import { sentence } from "../../schema/numero/sentences.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import type { GamePage } from "../page.ts";
import { NumeroCard, nameOf, pileName } from "./card.tsx";
import { Table } from "./table.tsx";
import "./table.css";
import "./cards.css";

const BEATS: Record<string, number> = { dealt: 900, played: 1500, wentOut: 1600, swept: 1800 };

/** A sum in cards, for the front page. Text stands between them as it is. */
export function Equation({ terms }: { terms: (Card | string)[] }) {
  return (
    <div class="numero-emblem" aria-hidden="true">
      {terms.map((term) =>
        typeof term === "string" ? term : <NumeroCard key={term} card={term} />,
      )}
    </div>
  );
}

/** The table and its events. */
export const numeroPage = {
  Table,
  describe: sentence,
  moveWords: {
    titles: {
      wild: "Use a wild",
      take: "Take with",
      build: "Build with",
      pile: "Pick",
      finish: "Play what I have picked",
      discardHand: "Discard all my wild cards",
    },
    value(arg, value, { state }) {
      if (arg === "card") return nameOf(Number(value));
      const pile = state.centre[Number(value)];
      return pile ? pileName(pile) : "a pile that has gone";
    },
  },
  beat: ({ type }) => BEATS[type] ?? 0,
} satisfies Partial<GamePage<Numero>>;
