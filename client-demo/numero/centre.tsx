import { type Pile, withWilds } from "../../schema/numero/centre.ts";
import { groupsOf } from "../../schema/numero/draft.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import { Icon } from "../design/icon.tsx";
import type { TableProps } from "../page.ts";
import { PileFace, pileName } from "./card.tsx";
import type { Picks } from "./picks.ts";

/** Above each of these counts, the piles are drawn a size smaller. */
const CROWDS = [8, 15, 24];

/** The piles in the middle of the table, with the viewer's wild cards already on them. */
export function Centre({ table, picks }: { table: TableProps<Numero>; picks: Picks }) {
  const { state, event } = table;
  const piles = withWilds(state.centre, picks.draft.wilds);
  const groups = event?.type === "played" ? event.groups : groupsOf(state.centre, picks.draft);
  const picked = groups.flat().flatMap(({ cards }) => cards);
  const leaving = event?.type === "played" && event.play === "take";

  function draw(pile: Pile, index: number) {
    const [card] = pile.cards;
    if (card === undefined) return null;
    const loose = pile.value === 0;
    const chosen = picked.includes(card);
    return (
      <button
        key={card}
        type="button"
        class={chosen && leaving ? "numero-pick leaving" : "numero-pick"}
        aria-label={pileName(pile)}
        aria-pressed={chosen || picks.piece === card}
        disabled={!(loose ? picks.allowsCard(card) : picks.allowsPile(index))}
        onClick={() => (loose ? picks.pickCard(card) : picks.pickPile(index))}
      >
        <PileFace {...pile} />
        {chosen && <Icon name="check" />}
      </button>
    );
  }

  return (
    <fieldset
      class={picks.draft.play || picks.wild !== undefined ? "numero-centre asked" : "numero-centre"}
      aria-label="The centre"
      data-in-view
      data-crowd={CROWDS.filter((count) => piles.length > count).length}
    >
      {piles.map(draw)}
      {piles.length === 0 && <p class="muted">The centre is clear.</p>}
    </fieldset>
  );
}
