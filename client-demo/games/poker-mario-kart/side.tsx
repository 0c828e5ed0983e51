import { PERMANENT } from "facedown/kits/effects";
import { BAG_SIZE, type Kart, type Player } from "../../../schema/poker-mario-kart.ts";
import type { TableProps } from "../../page.ts";
import { Chips } from "../../pieces/chips.tsx";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { entryOf, Token } from "./entry.tsx";
import { Hand } from "./hand.tsx";
import type { Picks } from "./picks.ts";

function Bag({ items, arriving }: { items: string[]; arriving: boolean }) {
  return (
    <ul class="kart-bag" aria-label={`Bag, with ${items.length} of ${BAG_SIZE} items`}>
      {Array.from({ length: BAG_SIZE }, (_, at) => items[at]).map((id, at) => (
        <li
          key={`${at} ${id}`}
          class={arriving && at === items.length - 1 ? "arriving" : undefined}
          aria-hidden={!id}
        >
          {id && (
            <Token id={id} look="kart-item">
              <span class="unseen">{entryOf(id).name}</span>
            </Token>
          )}
        </li>
      ))}
    </ul>
  );
}

function Effects({ effects }: Pick<Player, "effects">) {
  return (
    <div class="kart-effects">
      {effects.map(({ id, duration, fired }, at) => (
        <Token key={`${at} ${id}`} id={id} look="kart-effect">
          <span class="kart-effect-name">{entryOf(id).name}</span>
          {duration !== PERMANENT && duration - fired > 1 && <b>×{duration - fired}</b>}
        </Token>
      ))}
    </div>
  );
}

interface Props {
  table: TableProps<Kart>;
  player: Player;
  place: "near" | "far";
  picks?: Picks;
}

/** All that one player has in front of them. */
export function Side({ table, player, place, picks }: Props) {
  const { event } = table;
  const arriving = event?.type === "rolled" && event.seat === player.seat && event.item !== null;
  return (
    <section class={`kart-side ${place}`} aria-label={`Seat ${player.seat + 1}: ${player.name}`}>
      <SeatPlate player={player} table={table} />
      <div class="kart-purse">
        <Chips amount={player.chips} />
      </div>
      <Effects effects={player.effects} />
      <Hand table={table} player={player} picks={picks?.move === "draw" ? picks : undefined} />
      <Bag items={player.items} arriving={arriving} />
    </section>
  );
}
