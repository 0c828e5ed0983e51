import { ask } from "facedown/kits/objects/client";
import { useState } from "preact/hooks";
import { type Sandbox, world } from "../../../schema/sandbox.ts";
import { Status } from "../../objects/status.tsx";
import { Surface } from "../../objects/surface.tsx";
import { useHand } from "../../objects/use-hand.ts";
import type { TableProps } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { pieceOf } from "./pieces.tsx";
import { describe } from "./words.ts";
import "./sandbox.css";

/** What can be done with each kind: a command, its button and its key. */
const USES: Record<string, { name: string; label: string; key: string }[]> = {
  pile: [
    { name: "draw", label: "Draw", key: "d" },
    { name: "flip", label: "Flip", key: "f" },
    { name: "turn", label: "Turn", key: "t" },
    { name: "shuffle", label: "Shuffle", key: "s" },
    { name: "deal", label: "Deal", key: "e" },
  ],
  die: [{ name: "roll", label: "Roll", key: "r" }],
};

const GATHER_WARNING = "This takes back every card, from hands too.";

/** The card table, the buttons for what is chosen on it, and the viewer's hand. */
export function Table(table: TableProps<Sandbox>) {
  const { state, seat, session } = table;
  const grip = useHand(session, world);
  const [choice, choose] = useState<{ id?: string | undefined; card?: number }>({});
  const [gathering, setGathering] = useState(false);
  const things = Object.values(state.objects);
  const playing = Boolean(session) && seat !== null && !state.over;
  const hand = seat === null ? [] : (state.seats[seat]?.hand ?? []);
  const card = hand.find(({ id }) => id === choice.card);
  const held = state.objects[grip.hand?.holding ?? ""];
  // With nothing chosen, the buttons are for the deck.
  const deck = things.filter((thing) => thing.kind === "pile").sort((a, b) => b.count - a.count)[0];
  const chosen = held ?? (card ? undefined : (state.objects[choice.id ?? ""] ?? deck));
  const uses = USES[chosen?.kind ?? ""] ?? [];

  function send(name: string, data: object = { id: chosen?.id }): void {
    if (session) grip.report(ask(session, name, data));
  }
  function onKeyDown({ key, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
    const use = uses.find((one) => one.key === key.toLowerCase());
    if (use && playing && !(ctrlKey || metaKey || altKey || repeat)) send(use.name);
  }
  function gather(): void {
    if (gathering) send("gather", {});
    setGathering(!gathering);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: each key also has a button inside
    <div class="sandbox" onKeyDown={onKeyDown}>
      <Surface
        label="The table"
        class="sandbox-felt"
        space={world}
        grip={grip}
        pieces={things.map((thing) => ({
          thing,
          ...pieceOf(thing, state),
          wanted: held?.kind === "pile" && thing.kind === "tray",
        }))}
        seats={state.seats}
        playing={playing}
        chosen={playing && !held ? chosen?.id : undefined}
        onTap={(id) => choose({ id })}
        onFocus={(id) => choose({ id })}
      />
      <Status table={table} describe={describe} advice={gathering ? GATHER_WARNING : undefined} />
      {playing && (
        <div class="sandbox-uses">
          {uses.map(({ name, label, key }) => (
            <button
              key={name}
              type="button"
              class="button"
              aria-keyshortcuts={key}
              onClick={() => send(name)}
            >
              {label}
            </button>
          ))}
          {card &&
            [true, false].map((faceUp) => (
              <button
                key={faceUp}
                type="button"
                class={faceUp ? "button primary" : "button"}
                onClick={() => send("play", { card: card.id, faceUp })}
              >
                {faceUp ? "Play face up" : "Play face down"}
              </button>
            ))}
          <button
            type="button"
            class={gathering ? "button danger" : "button"}
            onClick={gather}
            onBlur={() => setGathering(false)}
          >
            {gathering ? "Gather all" : "Gather"}
          </button>
        </div>
      )}
      {seat !== null && (
        <section class="sandbox-hand" aria-label="Your hand">
          {hand.map(({ id, face }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === card?.id}
              onClick={() => choose({ card: id })}
            >
              <PlayingCard card={face} />
            </button>
          ))}
          {hand.length === 0 && playing && (
            <p class="muted">
              Your hand is empty. Draw a card, or drag one onto your name. Only you will see it.
            </p>
          )}
        </section>
      )}
    </div>
  );
}
