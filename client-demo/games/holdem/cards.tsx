import type { Card } from "facedown/kits/cards";
import { PlayingCard } from "../../pieces/card.tsx";

/** A card on the table. While some are `lit` as the winning five, the others fade. */
export function TableCard({ card, lit }: { card: Card | undefined; lit: readonly Card[] }) {
  const wins = card !== undefined && lit.includes(card);
  return (
    <span class={`holdem-card${wins ? " lit" : lit.length > 0 ? " faded" : ""}`}>
      <PlayingCard card={card} />
      {wins && <span class="unseen">in the winning hand</span>}
    </span>
  );
}
