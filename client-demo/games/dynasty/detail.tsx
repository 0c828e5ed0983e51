import type { Plain } from "facedown";
import { printedCard } from "../../../schema/dynasty/cards.ts";
import { modifierText } from "../../../schema/dynasty/sentences.ts";
import type { Modifier } from "../../../schema/dynasty/state.ts";
import { Dialog } from "../../design/dialog.tsx";
import { Face, statsOf } from "./face.tsx";
import { marksOf, type Scene } from "./slot.tsx";
import type { Card, Player } from "./view.ts";

/** What is changing a stat, in the order that it applies. */
function Modifiers({ stat, of }: { stat: string; of: Plain<Modifier>[] }) {
  return of
    .filter((modifier) => modifier.stat === stat)
    .map((modifier, at) => (
      <span key={at} class="dynasty-modifier">
        {modifierText(modifier)}
        {modifier.layer !== "set" && `, making ${modifier.value}`}
      </span>
    ));
}

/** A card in full: its text, why each stat is what it is, and what can be done with it. */
export function CardDetail({
  card,
  scene,
  onClose,
}: {
  card: Card;
  scene: Scene;
  onClose(): void;
}) {
  const { text, stats, legacy } = printedCard(card.name);
  const cost = stats.cost === undefined ? [] : [{ stat: "cost", base: stats.cost, now: card.cost }];
  return (
    <Dialog title={card.name} onClose={onClose}>
      <div class="stack">
        <div class="dynasty-detail">
          <Face name={card.name} card={card} />
          <ul aria-label="Stats">
            {[...cost, ...statsOf(card.name, card)].map(({ stat, base, now }) => (
              <li key={stat}>
                <b>
                  {now} {stat}
                </b>
                {now !== base && <span class="muted"> (printed {base})</span>}
                <Modifiers stat={stat} of={card.modifiers} />
              </li>
            ))}
            {marksOf(scene.table.state, card).map((mark) => (
              <li key={mark}>{mark}</li>
            ))}
          </ul>
        </div>
        {text.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {legacy && <p>A Legacy search can find this card.</p>}
        {scene.deeds
          .filter((deed) => deed.card === card.id)
          .map(({ verb, label, run }) => (
            <button
              key={label}
              type="button"
              class={`button dynasty-long${verb === "Discard" ? "" : " primary"}`}
              onClick={() => {
                onClose();
                run();
              }}
            >
              {label}
            </button>
          ))}
      </div>
    </Dialog>
  );
}

function Pile({ title, names }: { title: string; names: string[] }) {
  return (
    <>
      <h3>{title}</h3>
      {names.length === 0 && <p class="muted">None.</p>}
      <div class="dynasty-pile">
        {names.map((name, at) => (
          <Face key={at} name={name} />
        ))}
      </div>
    </>
  );
}

/** A seat's decks and piles, and what is changing its own stats. */
export function SeatDetail({ player, onClose }: { player: Player; onClose(): void }) {
  const { modifiers } = player;
  return (
    <Dialog wide title={`The ${player.clan} clan`} onClose={onClose}>
      <div class="prose">
        <ul>
          {(["honor", "strength"] as const).map((stat) => (
            <li key={stat}>
              <b>
                {player[stat]} {stat}
              </b>
              {stat === "strength" && " in each province"}
              <Modifiers stat={stat} of={modifiers} />
            </li>
          ))}
          <li>
            Cards left: {player.dynastyCount} in the dynasty deck, {player.fateCount} in the fate
            deck.
          </li>
        </ul>
        <Pile title="Discarded" names={player.discards} />
        <Pile title="Banished" names={player.banished} />
      </div>
    </Dialog>
  );
}
