import type { PlayerOf } from "facedown";
import { GOODS, listOf, scoreOf, timesIn } from "../../../schema/bazaar/goods.ts";
import type { Bazaar } from "../../../schema/bazaar.ts";
import type { TableProps } from "../../page.ts";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { useTurn } from "../../pieces/use-turn.ts";
import { counted } from "../../pieces/words.ts";
import { Ware } from "./art.tsx";
import { Swap, Wares } from "./goods.tsx";
import { Prompt } from "./prompt.tsx";
import { goodsText } from "./words.ts";

type Table = TableProps<Bazaar>;

interface Props {
  table: Table;
  merchant: PlayerOf<Bazaar>;
}

function Rival({ table, merchant }: Props) {
  const { count, answer, give, goal, goods, score, hasStolen } = merchant;
  return (
    <li class={merchant.seat === table.state.active ? "bazaar-rival active" : "bazaar-rival"}>
      <SeatPlate player={merchant} table={table} />
      {table.state.over ? (
        <>
          <p>
            <b>{counted(score, "point")}</b> <Wares of={goal} />
          </p>
          <p class="muted">{goodsText(goods)}</p>
        </>
      ) : (
        <>
          <p>
            <b>{counted(count, "good")}</b>
            <span class="muted">{hasStolen ? "has stolen" : "may steal"}</span>
          </p>
          <p>{listOf(give).length > 0 ? <Swap {...merchant} /> : answer}</p>
        </>
      )}
    </li>
  );
}

function Stall({ table, merchant }: Props) {
  const { goods, goal } = merchant;
  return (
    <section class="bazaar-stall" aria-label="Your stall" data-in-view>
      <div class="bazaar-own">
        <SeatPlate player={merchant} table={{ ...table, waiting: [] }} />
        <p>
          Order <Wares of={goal} /> {timesIn(goods, goal)} filled
          <b>{counted(scoreOf(goods, goal), "point")}</b>
        </p>
      </div>
      <ul>
        {GOODS.map((good) => (
          <li key={good} class={goal[good] ? "wanted" : undefined}>
            <Ware of={good} />
            <b key={goods[good]}>{goods[good]}</b>
            <small>{good}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The market: the other merchants, the viewer's own stall, and what the viewer may do. */
export function Table(table: Table) {
  const { state, seat, terms, turn } = table;
  const { ref } = useTurn(table, [".bazaar-prompt .button"]);
  const me = state.seats[seat ?? -1];
  return (
    <div ref={ref} class="felt bazaar">
      <div class="bazaar-market">
        <h2>
          Day {state.round} of {terms.rules.days}
        </h2>
        <ul aria-label="Merchants">
          {state.seats
            .filter((merchant) => merchant !== me)
            .map((merchant) => (
              <Rival key={merchant.seat} {...{ table, merchant }} />
            ))}
        </ul>
      </div>
      <div class="bazaar-dock">
        {me && <Stall table={table} merchant={me} />}
        {!state.over && <Prompt key={turn?.id} {...table} />}
      </div>
    </div>
  );
}
