import type { Card } from "facedown/kits/cards";
import type { Holdem } from "../../../schema/holdem.ts";
import type { TableProps } from "../../page.ts";
import { chipsText } from "../../pieces/amount.tsx";
import { Chips } from "../../pieces/chips.tsx";
import { TableCard } from "./cards.tsx";
import { stakesText } from "./stakes.ts";
import { handName, potName } from "./words.ts";

interface Props {
  table: TableProps<Holdem>;
  lit: Card[];
  /** The winning five of the pot that is on show, if they were shown. */
  five: Card[];
}

/** The pot and the board, and below them the side pots, the winning hand or the stakes. */
export function Middle({ table: { state, terms }, lit, five }: Props) {
  const pots = state.pots.map(({ amount }, at) => ({ name: potName(at), amount }));
  return (
    <div class="holdem-middle">
      <p class="holdem-pot">
        {state.pot > 0 && (
          <>
            Pot <Chips amount={state.pot} />
          </>
        )}
      </p>
      <section class="holdem-board" aria-label="Board">
        {[0, 1, 2, 3, 4].map((at) => {
          const card = state.board[at];
          if (card === undefined) return <span key={`free ${at}`} class="holdem-slot" />;
          return <TableCard key={card} card={card} lit={lit} />;
        })}
      </section>
      <div class="holdem-under">
        {five.length > 0 ? (
          <p class="holdem-verdict">{handName(five)}</p>
        ) : pots.length > 1 ? (
          <ul class="holdem-pots" aria-label="Pots">
            {pots.map(({ name, amount }) => (
              <li key={name}>
                {name.replace(" pot", "")}: <b>{chipsText(amount)}</b>
              </li>
            ))}
          </ul>
        ) : (
          <p class="holdem-stakes">
            Hand {state.round} · {stakesText(terms.rules)}
          </p>
        )}
      </div>
    </div>
  );
}
