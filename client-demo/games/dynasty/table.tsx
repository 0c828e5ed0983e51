import { useState } from "preact/hooks";
import { deedsOf } from "./deeds.ts";
import { CardDetail } from "./detail.tsx";
import { Prompt } from "./prompt.tsx";
import { Side } from "./side.tsx";
import { type Scene, Slot } from "./slot.tsx";
import { Story } from "./story.tsx";
import { usePicks } from "./use-picks.ts";
import { cardsOf, type Props } from "./view.ts";

/** Both sides of the duel, with the viewer's the nearer. */
export function Table(table: Props) {
  const { state, seat, session } = table;
  const [looking, look] = useState<number>();
  const scene: Scene = { table, deeds: deedsOf(table), picks: usePicks(table), look };
  const near = state.seats[seat ?? 0];
  const far = state.seats[1 - (seat ?? 0)];
  const opened = state.seats
    .flatMap((player) => cardsOf(state, player))
    .find(({ id, name }) => id === looking && name);
  if (!near || !far) return null;
  return (
    <div class="dynasty felt">
      <Side player={far} scene={scene} near={false} />
      <Story {...table} />
      <Side player={near} scene={scene} near />
      <div class="dynasty-dock">
        {seat !== null && (
          <section class="dynasty-row dynasty-hand" aria-label="Your hand" data-in-view>
            {near.hand.map((card) => (
              <Slot key={card.id} card={card} scene={scene} />
            ))}
            {near.hand.length === 0 && <p class="muted">Your hand is empty.</p>}
          </section>
        )}
        {session && !state.over && <Prompt scene={scene} />}
      </div>
      {opened && <CardDetail card={opened} scene={scene} onClose={() => look(undefined)} />}
    </div>
  );
}
