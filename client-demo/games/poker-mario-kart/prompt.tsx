import type { Kart, Player } from "../../../schema/poker-mario-kart.ts";
import { isBlind, MOST_DISCARDS } from "../../../schema/poker-mario-kart.ts";
import type { TableProps } from "../../page.ts";
import { counted } from "../../pieces/words.ts";
import { Entry } from "./entry.tsx";
import type { Picks } from "./picks.ts";

interface Props {
  table: TableProps<Kart>;
  player: Player;
  picks: Picks;
}

/** The viewer's bag, laid out to choose from. */
export function ItemChoice({ player, picks }: Omit<Props, "table">) {
  return (
    <div class="kart-choice" data-in-view>
      {player.items.map((id, at) => (
        <button
          key={`${at} ${id}`}
          type="button"
          class="kart-option"
          aria-pressed={picks.list.includes(at)}
          disabled={!picks.allows(at)}
          onClick={() => picks.toggle(at)}
        >
          <Entry id={id} />
          <span class="kart-order">{picks.list.indexOf(at) + 1 || ""}</span>
        </button>
      ))}
    </div>
  );
}

function hintOf({ table: { turn, waiting, state }, player, picks }: Props): string {
  if (turn && picks.move === "playItems") return "Pick items to play, in order, or save them.";
  if (turn && isBlind(player)) return `You are Blind: swap up to ${MOST_DISCARDS} cards unseen.`;
  if (turn) return `Pick up to ${MOST_DISCARDS} cards to swap.`;
  const names = waiting.map((seat) => state.seats[seat]?.name).join(" and ");
  return names && `${picks.move ? "Your choice is sealed. " : ""}Waiting for ${names}.`;
}

/** What is asked of the viewer, and the button that answers it. */
export function Prompt(props: Props) {
  const { turn, event, move, skip } = props.table;
  const { list } = props.picks;
  const drawing = props.picks.move === "draw";
  const none = drawing ? "Keep all five" : "Play no items";
  const some = drawing
    ? `Swap ${counted(list.length, "card")}`
    : `Play ${counted(list.length, "item")}`;
  return (
    <div class="kart-prompt" data-in-view>
      <p role="status">{hintOf(props)}</p>
      {turn && (
        <button
          key={turn.id}
          type="button"
          class={list.length > 0 || drawing ? "button primary kart-answer" : "button kart-answer"}
          onClick={() =>
            drawing ? move("draw", { discard: list }) : move("playItems", { items: list })
          }
        >
          {list.length > 0 ? some : none}
        </button>
      )}
      {event && !turn && (
        <button type="button" class="button quiet kart-skip" onClick={skip}>
          Skip
        </button>
      )}
    </div>
  );
}
