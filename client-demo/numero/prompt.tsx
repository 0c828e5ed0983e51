import { numberOf } from "../../schema/numero/cards.ts";
import { clears, pilesAt, totalOf, withWilds } from "../../schema/numero/centre.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import type { TableProps } from "../page.ts";
import { labelOf } from "./card.tsx";
import { type Picks, PLAYS } from "./picks.ts";

interface Props {
  table: TableProps<Numero>;
  picks: Picks;
}

const LABELS = { take: "Take", build: "Build", discard: "Discard" };

function hintOf({ table: { turn, waiting, state }, picks }: Props): string {
  const { draft, piece, wild, offers } = picks;
  if (!turn) return waiting.map((seat) => `Waiting for ${state.seats[seat]?.name}.`).join(" ");
  if (wild !== undefined) return `Pick a pile to change with ${labelOf(wild)}.`;
  if (piece !== undefined) return `What will you do with your ${labelOf(piece)}?`;
  if (offers("finish")) return offers("pile") ? "Play it, or pick more piles." : "That adds up.";
  if (draft.play === "take") return `Pick piles that add up to ${labelOf(draft.card)}.`;
  if (draft.play === "build") return "Pick piles to build up to another card in your hand.";
  if (offers("discardHand")) return "You hold nothing but wild cards.";
  if (offers("pass")) return "Your last play: take if you can, or pass.";
  if (offers("discard")) return "Your turn. Pick a card from your hand.";
  return offers("take")
    ? "Pick a card to take with."
    : "Only a wild card can make a take. Pick one.";
}

function finishLabel({ table: { state }, picks: { draft } }: Props): string {
  const centre = withWilds(state.centre, draft.wilds);
  const piles = pilesAt(centre, draft.piles);
  if (draft.play === "build") return `Build ${totalOf(piles) + numberOf(draft.card)}`;
  if (clears(centre, draft.piles)) return "Take and clear";
  return piles.length > 0 ? `Take ${piles.flatMap(({ cards }) => cards).length + 1} cards` : "Take";
}

/** What is asked of the viewer, and the buttons that answer it. */
export function Prompt(props: Props) {
  const { turn, move } = props.table;
  const { draft, piece, wild, offers, playsOf, send } = props.picks;
  const card = wild === undefined ? piece : undefined;
  const button = (name: "finish" | "cancel" | "pass" | "discardHand", label: string) => (
    <button
      key={name}
      type="button"
      class={name === "finish" ? "button primary" : "button"}
      disabled={!offers(name)}
      onClick={() => send(() => move(name))}
    >
      {label}
    </button>
  );
  return (
    <div class="numero-prompt" data-in-view>
      <p role="status">{hintOf(props)}</p>
      <div class="row">
        {card !== undefined &&
          PLAYS.map((play) => (
            <button
              key={play}
              value={play}
              type="button"
              class={play === playsOf(card)[0] ? "button primary" : "button"}
              disabled={!playsOf(card).includes(play)}
              onClick={() => send(() => move(play, { card }))}
            >
              {LABELS[play]}
            </button>
          ))}
        {turn && draft.play && button("finish", finishLabel(props))}
        {offers("discardHand") && button("discardHand", "Discard them all")}
        {offers("pass") && button("pass", "Pass")}
        {offers("cancel") && button("cancel", "Cancel")}
      </div>
    </div>
  );
}
