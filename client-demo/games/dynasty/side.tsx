import { useState } from "preact/hooks";
import { printedCard } from "../../../schema/dynasty/cards.ts";
import { WINNING_HONOR } from "../../../schema/dynasty/numbers.ts";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { Sign } from "./art.tsx";
import { SeatDetail } from "./detail.tsx";
import { type Scene, Slot } from "./slot.tsx";
import { type Card, forceOf, inPlay, type Player } from "./view.ts";

const fights = ({ name }: Card) => printedCard(name).type === "personality";

function Standing({ player, scene: { table } }: { player: Player; scene: Scene }) {
  const [open, setOpen] = useState(false);
  const { seat, honor, gold, handCount } = player;
  const unbowed = inPlay(table.state, seat).filter(({ bowed }) => !bowed);
  const means = unbowed.reduce((sum, card) => sum + card.gold, gold);
  return (
    <div class="dynasty-standing">
      <SeatPlate player={player} table={table} />
      <div class="dynasty-counts">
        <span class="dynasty-count">
          <Sign of="honor" />
          <b key={honor}>{honor}</b> of {WINNING_HONOR} honor
        </span>
        <span class="dynasty-count">
          <Sign of="gold" />
          <b key={means}>{means}</b> gold{gold > 0 && ` (${gold} pooled)`}
        </span>
        <span class="dynasty-count">
          <b>{handCount}</b> in hand
        </span>
        {table.state.favor === seat && (
          <span class="dynasty-count favor">
            <Sign of="favor" />
            Favor
          </span>
        )}
        <button type="button" class="dynasty-count" onClick={() => setOpen(true)}>
          <u>{player.clan} piles</u>
        </button>
      </div>
      {open && <SeatDetail player={player} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** The forces at a province that is under attack. */
function Siege({ scene, seat, province }: { scene: Scene; seat: number; province: number }) {
  const { state } = scene.table;
  const army = (side: number) => scene.picks.orders.army(side, province);
  if (seat === state.active || army(state.active).length === 0) return null;
  return (
    <span class="dynasty-siege">
      <Sign of="force" /> <span class="unseen">Attacked with force</span>
      {forceOf(army(state.active))} v {forceOf(army(seat))}
    </span>
  );
}

/** One seat's half of the table: its standing, its provinces and its cards in play. */
export function Side({ player, scene, near }: { player: Player; scene: Scene; near: boolean }) {
  const { state, event } = scene.table;
  const cards = inPlay(state, player.seat);
  const fought = event?.type === "battle" && event.seat === player.seat ? event.province : -1;
  const slot = (card: Card) => <Slot key={card.id} card={card} scene={scene} />;
  return (
    <section
      class={`dynasty-side ${near ? "near" : "far"}`}
      aria-label={`Seat ${player.seat + 1}: ${player.clan}`}
    >
      <Standing player={player} scene={scene} />
      <ol class="dynasty-provinces" aria-label="Provinces">
        {player.provinces.map(({ fallen, card }, at) => (
          <li key={at} class={at === fought ? "fought" : undefined}>
            {card && !fallen ? (
              slot(card)
            ) : (
              <span class={fallen ? "dynasty-gap fallen" : "dynasty-gap"}>
                {fallen ? "Fallen" : "Empty"}
              </span>
            )}
            {!fallen && <Siege scene={scene} seat={player.seat} province={at} />}
            <span class="dynasty-wall">
              Province {at + 1}
              {!fallen && (
                <span title="Strength">
                  <Sign of="strength" />
                  <span class="unseen">strength</span>
                  {player.strength}
                </span>
              )}
            </span>
          </li>
        ))}
      </ol>
      <fieldset class="dynasty-field" aria-label="In play">
        <div class="dynasty-row army">{cards.filter(fights).map(slot)}</div>
        <div class="dynasty-row holdings">{cards.filter((card) => !fights(card)).map(slot)}</div>
      </fieldset>
    </section>
  );
}
