import { NONE } from "../../../schema/dynasty/numbers.ts";
import { Icon } from "../../design/icon.tsx";
import type { Deed } from "./deeds.ts";
import { Face, statsOf } from "./face.tsx";
import type { Picks } from "./use-picks.ts";
import type { Card, Props, State } from "./view.ts";

/** The table, with what the viewer can do at it. */
export interface Scene {
  table: Props;
  deeds: Deed[];
  picks: Picks;
  /** Opens a card's details. */
  look(id: number): void;
}

/** What is true of a card just now, in a few words each. */
export function marksOf({ active, payment }: State, card: Card): string[] {
  const { id, seat, bowed, wounds, assigned } = card;
  return [
    bowed && "bowed",
    payment?.producers.includes(id) && "paying",
    wounds > 0 && `${wounds} ${wounds === 1 ? "wound" : "wounds"}`,
    assigned !== NONE && `${seat === active ? "attacks" : "defends"} ${assigned + 1}`,
  ].flatMap((mark) => mark || []);
}

/** A card on the table. Pressing it picks it if it can be picked, and otherwise opens it. */
export function Slot({ card, scene: { table, deeds, picks, look } }: { card: Card; scene: Scene }) {
  const { id, name, bowed } = card;
  const pick = picks.pickOf(id);
  const verb = pick?.verb ?? deeds.find((deed) => deed.card === id)?.verb;
  if (!name && !pick) return <span class="dynasty-back" role="img" aria-label="A face-down card" />;
  const marks = marksOf(table.state, card);
  const stats = name ? statsOf(name, card).map(({ stat, now }) => `${now} ${stat}`) : [];
  const said = [name || "A face-down card", ...stats, ...marks].join(", ");
  const lit = verb && verb !== "Discard" ? " lit" : "";
  return (
    <span class={`dynasty-slot${lit}${bowed ? " bowed" : ""}`}>
      <button
        type="button"
        class="dynasty-card"
        aria-label={verb ? `${verb}: ${said}` : said}
        aria-pressed={pick?.picked}
        onClick={pick?.run ?? (() => look(id))}
      >
        {name ? <Face name={name} card={card} /> : <span class="dynasty-back" />}
        <span class="dynasty-marks">
          {marks.map((mark) => (
            <span key={mark}>{mark}</span>
          ))}
        </span>
        {verb && <span class="dynasty-verb">{verb}</span>}
      </button>
      {pick && name && (
        <button
          type="button"
          class="dynasty-look"
          aria-label={`Read ${name}`}
          onClick={() => look(id)}
        >
          <Icon name="eye" />
        </button>
      )}
    </span>
  );
}
