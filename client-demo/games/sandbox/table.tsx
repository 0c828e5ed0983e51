import { ask } from "facedown/kits/objects/client";
import { useState } from "preact/hooks";
import { type Sandbox, world } from "../../../schema/sandbox.ts";
import { Confirm } from "../../design/confirm.tsx";
import { Status } from "../../objects/status.tsx";
import { Surface } from "../../objects/surface.tsx";
import { useHand } from "../../objects/use-hand.ts";
import type { TableProps } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { pieceOf } from "./pieces.tsx";
import { useChoice } from "./use-choice.ts";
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

/** The card table, the buttons for what is chosen on it, and the viewer's hand. */
export function Table(table: TableProps<Sandbox>) {
  const { state, seat, session } = table;
  const grip = useHand(session, world);
  const { chosen, choose, chooseDeck } = useChoice(state, seat, grip.hand?.holding);
  const [cardId, setCardId] = useState<number>();
  const [gathering, setGathering] = useState(false);
  const things = Object.values(state.objects);
  const playing = Boolean(session) && seat !== null && !state.over;
  const hand = seat === null ? [] : (state.seats[seat]?.hand ?? []);
  const card = hand.find(({ id }) => id === cardId);
  const held = state.objects[grip.hand?.holding ?? ""];
  const usable = USES[chosen?.kind ?? ""];
  // With nothing to act on, a pile's buttons keep their places.
  const uses = card ? [] : (usable ?? USES.pile ?? []);

  function pick(id: string | undefined, inHand?: number): void {
    choose(id);
    setCardId(inHand);
  }
  function send(name: string, data: object = { id: chosen?.id }): void {
    if (session) grip.report(ask(session, name, data));
  }
  function onKeyDown({ key, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
    const use = uses.find((one) => one.key === key.toLowerCase());
    if (use && usable && playing && !gathering && !(ctrlKey || metaKey || altKey || repeat))
      send(use.name);
  }
  function gather(): void {
    if (session) grip.report(ask(session, "gather").finally(chooseDeck));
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
        onTap={pick}
        onFocus={pick}
      />
      <Status table={table} describe={describe} />
      {gathering && (
        <Confirm
          title="Gather the cards?"
          verb="Gather all"
          onConfirm={gather}
          onClose={() => setGathering(false)}
        >
          This takes back every card, from hands too, and shuffles them into one deck.
        </Confirm>
      )}
      {playing && (
        <div class="sandbox-uses" data-in-view>
          {uses.map(({ name, label, key }) => (
            <button
              key={name}
              type="button"
              class="button"
              disabled={!usable}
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
          <button type="button" class="button" onClick={() => setGathering(true)}>
            Gather
          </button>
        </div>
      )}
      {seat !== null && (
        <section class="sandbox-hand" aria-label="Your hand" data-in-view>
          {hand.map(({ id, face }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === card?.id}
              onClick={() => pick(undefined, id)}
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
