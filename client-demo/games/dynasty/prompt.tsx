import { useEffect, useRef } from "preact/hooks";
import { Fetch, LegacySearch } from "./legacy.tsx";
import { Orders } from "./orders.tsx";
import type { Scene } from "./slot.tsx";
import type { Choosable } from "./use-picks.ts";
import { cardsOf, may, offered, type Player } from "./view.ts";
import { askingText, passText, waitingText } from "./wording.ts";

function Answers({ scene: { table, picks }, player }: { scene: Scene; player: Player }) {
  const { state, move } = table;
  function labelOf(value: Choosable): string {
    const label = state.question?.labels[value] ?? String(value);
    const owner = may(table, "choose") ? state.battlefield[value]?.seat : undefined;
    return owner === undefined ? label : `${owner === player.seat ? "Your" : "Enemy"} ${label}`;
  }
  return (
    <>
      {picks.values.map((value) => (
        <button
          key={value}
          type="button"
          class="button"
          aria-pressed={picks.pickOf(value)?.picked}
          onClick={picks.pickOf(value)?.run}
        >
          {labelOf(value)}
        </button>
      ))}
      {offered(table, "order", "first")
        .map(String)
        .map((first) => (
          <button
            key={first}
            type="button"
            class="button dynasty-long"
            onClick={() => move("order", { first })}
          >
            {labelOf(first)}
          </button>
        ))}
      {may(table, "fetch") && <Fetch table={table} player={player} />}
    </>
  );
}

/** A way to each lit card, as a small screen cannot show them all at once. */
function Shortcuts({ scene: { table, deeds, look }, player }: { scene: Scene; player: Player }) {
  const cards = cardsOf(table.state, player).sort((a, b) => b.force - a.force);
  const shortcuts = new Map<string, number>();
  for (const { id, name } of cards) {
    for (const { verb, card } of deeds) {
      if (card !== id || verb === "Discard" || verb === "Proclaim") continue;
      // Any personality can lobby, so one button stands for all, and leads to the weakest.
      shortcuts.set(verb === "Lobby" ? "Lobby for the Favor" : `${verb} ${name}`, id);
    }
  }
  return [...shortcuts].map(([label, id]) => (
    <button key={label} type="button" class="button" onClick={() => look(id)}>
      {label}…
    </button>
  ));
}

/** The button that ends what is being asked, always in the same place. */
function Finish({ scene }: { scene: Scene }) {
  const {
    table,
    picks: { chosen, least, orders },
  } = scene;
  const { move, state } = table;
  if (may(table, "cancel")) {
    return (
      <button type="button" class="button" onClick={() => move("cancel")}>
        Cancel the payment
      </button>
    );
  }
  if (may(table, "choose")) {
    return (
      <button
        type="button"
        class="button primary"
        disabled={chosen.length < least}
        onClick={() => move("choose", { cards: chosen })}
      >
        {least === 0 ? "Carry on" : `Confirm ${chosen.length} of ${least}`}
      </button>
    );
  }
  if (!may(table, "pass")) return null;
  return (
    <button
      type="button"
      class="button primary"
      onClick={state.phase === "attack" ? orders.send : () => move("pass")}
    >
      {passText(scene)}
    </button>
  );
}

/** What the game is waiting for, with every answer that is not on a card. */
export function Prompt({ scene }: { scene: Scene }) {
  const { table, deeds, picks } = scene;
  const { turn, state, seat } = table;
  const player = turn ? state.seats[seat ?? -1] : undefined;
  const ref = useRef<HTMLElement>(null);
  // The control that had the focus has gone with the last turn.
  useEffect(() => {
    if (turn && document.activeElement === document.body)
      ref.current?.focus({ preventScroll: true });
  }, [turn?.id]);
  return (
    <section
      ref={ref}
      class={player ? "dynasty-prompt asking" : "dynasty-prompt"}
      aria-label="What to do"
      tabIndex={-1}
      data-in-view
    >
      <p role="status">{player ? askingText(scene) : waitingText(table)}</p>
      {player && (
        <>
          <div key={turn?.id} class="dynasty-answers">
            {picks.orders.side && <Orders scene={scene} />}
            <Answers scene={scene} player={player} />
            <Shortcuts scene={scene} player={player} />
            {deeds
              .filter(({ prompted }) => prompted)
              .map(({ card, label, run }) => (
                <button
                  key={`${card} ${label}`}
                  type="button"
                  class="button dynasty-long"
                  onClick={run}
                >
                  {label}
                </button>
              ))}
            {may(table, "legacy") && <LegacySearch table={table} player={player} />}
          </div>
          <div class="dynasty-finish">
            <Finish scene={scene} />
          </div>
        </>
      )}
    </section>
  );
}
