import { printedCard } from "../../../schema/dynasty/cards.ts";
import { Picture, Sign } from "./art.tsx";
import type { Card } from "./view.ts";

const STATS = ["force", "health", "honor", "gold"] as const;

/** The stats that a card has, as printed and as they are now. Without `card`, they are the same. */
export function statsOf(name: string, card?: Card) {
  const { stats, type } = printedCard(name);
  // A stronghold's honor is its family's, which the seat shows.
  const shown = STATS.filter((stat) => type !== "stronghold" || stat === "gold");
  return shown
    .map((stat) => ({ stat, base: stats[stat], now: card?.[stat] ?? stats[stat] ?? 0 }))
    .filter(({ base, now }) => base !== undefined || now !== 0)
    .map(({ base = 0, ...rest }) => ({ ...rest, base }));
}

/** A card's face. Its size decides how much of it is shown. */
export function Face({ name, card }: { name: string; card?: Card }) {
  const { type, clan, stats, text, legacy } = printedCard(name);
  return (
    <span class={`dynasty-face ${clan ?? ""}`}>
      <Picture name={name} type={type} clan={clan} />
      {type !== "stronghold" && <span class="dynasty-cost">{card?.cost ?? stats.cost ?? 0}</span>}
      <span class="dynasty-name">{name}</span>
      <span class="dynasty-type">{[legacy ? "Legacy" : clan, type].filter(Boolean).join(" ")}</span>
      <span class="dynasty-text">{text.join(" ")}</span>
      <span class="dynasty-stats">
        {statsOf(name, card).map(({ stat, base, now }) => (
          <span key={stat} class={now > base ? "raised" : now < base ? "lowered" : undefined}>
            <Sign of={stat} />
            {now}
          </span>
        ))}
      </span>
    </span>
  );
}
