import { rankHand } from "facedown/kits/cards";
import { isBlind, type Kart, type Player } from "../../../schema/poker-mario-kart.ts";
import type { TableProps } from "../../page.ts";
import { cardName, PlayingCard } from "../../pieces/card.tsx";
import type { Picks } from "./picks.ts";
import { arranged, making } from "./showdown.ts";

const INK =
  "M22 44q-12-20 10-17 8-17 22-3 22-9 20 12 17 10 3 24 8 17-7 17-2 34-8 34t-5-29q-8 4-13-1-1 17-7 17t-4-22Q8 72 22 56z";

/** What an event does to a hand whose cards may not be seen. */
function motionOf({ event }: TableProps<Kart>, { seat, hand }: Player): string {
  if (!event || !("seat" in event) || event.seat !== seat) return "";
  if (event.type === "handShuffled") return "shuffled";
  return event.type === "handChanged" && hand.length === 0 ? "struck" : "";
}

interface Props {
  table: TableProps<Kart>;
  player: Player;
  /** Given while its owner chooses discards. */
  picks: Picks | undefined;
}

/** Five cards, and what they come to. */
export function Hand({ table, player, picks }: Props) {
  const { event, state, cue } = table;
  const { seat, rank, cardCount } = player;
  const cards = rank ? arranged(player.hand) : player.hand;
  const counting = rank ? making(cards) : cards;
  const blind = isBlind(player) && !rank;
  const won = state.roundWinners.includes(seat);
  const drawn = event?.type === "drew" && event.seat === seat ? event.count : 0;
  const label = cards.length > 0 ? rankHand(cards).kind : blind ? "Blind until the showdown" : "";

  const slots = Array.from({ length: cardCount }, (_, at) => {
    const card = cards[at];
    const picked = picks?.list.includes(at) ?? false;
    const idle = card !== undefined && !counting.includes(card);
    // A new key deals the card in anew. Which hidden cards were drawn is not told, only how many.
    const key = card === undefined ? `back ${at}` : `${card} ${rank}`;
    const fresh = card === undefined && at >= cardCount - drawn;
    return (
      <span key={key} class={idle ? "kart-slot idle" : "kart-slot"} style={{ "--at": String(at) }}>
        <span key={fresh ? cue : undefined} class={fresh ? "kart-card fresh" : "kart-card"}>
          <PlayingCard card={card} />
          {blind && (
            <svg class="kart-ink" viewBox="0 0 100 140" aria-hidden="true">
              <path d={INK} transform={at % 2 ? "matrix(-1 0 0 1 100 8)" : undefined} />
            </svg>
          )}
          {picked && <span class="kart-discard">Discard</span>}
        </span>
        {picks && table.turn && (
          <button
            type="button"
            class="kart-pick"
            aria-label={`Discard ${card === undefined ? `card ${at + 1}` : `the ${cardName(card)}`}`}
            aria-pressed={picked}
            disabled={!picks.allows(at)}
            onClick={() => picks.toggle(at)}
          />
        )}
      </span>
    );
  });

  return (
    <div
      class={won ? "kart-hand won" : "kart-hand"}
      data-in-view={seat === table.seat || undefined}
    >
      <div class={`kart-cards ${motionOf(table, player)}`}>{slots}</div>
      <p class="kart-rank">{label && <span>{won ? `${label} · +${player.won}` : label}</span>}</p>
    </div>
  );
}
