import type { Terms } from "facedown";
import { HAND_KINDS } from "facedown/kits/cards";
import { EFFECTS, TIERS } from "../../../schema/poker-mario-kart/catalogue.ts";
import { BAG_SIZE, type Kart, MOST_DISCARDS } from "../../../schema/poker-mario-kart.ts";
import { Entry } from "./entry.tsx";
import { Track } from "./roll.tsx";

function Shelf({ title, entries }: { title: string; entries: readonly { id: string }[] }) {
  return (
    <>
      <h3>{title}</h3>
      <div class="kart-shelf">
        {entries.map(({ id }) => (
          <Entry key={id} id={id} />
        ))}
      </div>
    </>
  );
}

/** The rules, with every item and effect. */
export function Help({ terms: { rules } }: { terms: Terms<Kart> }) {
  return (
    <>
      <p>
        Five-card draw for two, with items in place of betting. You each start with {rules.chips}{" "}
        chips, and whoever ends a round with none loses.
      </p>
      <ol>
        <li>
          <b>Ante.</b> You each put {rules.ante} in the pot
          {rules.anteStep > 0 && `, and ${rules.anteStep} more with every round`}.
        </li>
        <li>
          <b>Roll</b> for an item. Your bag holds {BAG_SIZE}.
        </li>
        <li>
          <b>Deal.</b> Five cards each.
        </li>
        <li>
          <b>Items.</b> Choose in secret which to play. The rest keep for later rounds.
        </li>
        <li>
          <b>Draw.</b> Swap up to {MOST_DISCARDS} cards.
        </li>
        <li>
          <b>Showdown.</b> The better hand takes the pot. From the best down:{" "}
          {HAND_KINDS.join(", ")}.
        </li>
      </ol>
      <h3>Whoever trails rolls better</h3>
      <p>
        More than 20 chips behind, you add 2 to the die. More than 20 ahead, you add nothing.
        Otherwise you add 1. The total says how good your item is.
      </p>
      <Track />
      <Shelf title="Common items" entries={TIERS.common} />
      <Shelf title="Uncommon items" entries={TIERS.uncommon} />
      <Shelf title="Rare items" entries={TIERS.rare} />
      <Shelf title="Effects" entries={EFFECTS.all} />
    </>
  );
}
