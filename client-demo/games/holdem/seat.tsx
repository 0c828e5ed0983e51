import type { Card } from "facedown/kits/cards";
import type { Holdem } from "../../../schema/holdem.ts";
import type { TableProps } from "../../page.ts";
import { chipsText } from "../../pieces/amount.tsx";
import { Chips } from "../../pieces/chips.tsx";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import type { Sitter } from "./advance.ts";
import { TableCard } from "./cards.tsx";
import { placeOf } from "./places.ts";

type Table = TableProps<Holdem>;

const DEEDS: Record<string, string> = { check: "Check", call: "Call", bet: "Bet", raise: "Raise" };
const DISCS = [
  { field: "button", letters: "D", name: "Dealer button" },
  { field: "smallBlindSeat", letters: "SB", name: "Small blind" },
  { field: "bigBlindSeat", letters: "BB", name: "Big blind" },
] as const;

/** How a player stands in the hand, or else what they have just done. */
function captionOf({ state, played, event }: Table, player: Sitter): string | undefined {
  if (state.awards.some(({ seat }) => seat === player.seat)) return "Wins";
  if (player.folded) return "Folded";
  if (player.allIn) return "All in";
  if (player.status === "waiting" && state.button >= 0) return "Next hand";
  if (event?.type !== "board" && played.some(({ type }) => type === "board")) return undefined;
  const deed = played.findLast((told) => "seat" in told && told.seat === player.seat);
  return deed && DEEDS[deed.type];
}

/** The chips in front of a seat: its bet, on its way to the pot or not, or what it has won. */
function Front({ table: { state, before, event, played }, player }: Omit<Props, "near" | "lit">) {
  const { seat, bet } = player;
  const won = state.awards.reduce(
    (sum, award) => sum + (award.seat === seat ? award.amount : 0),
    0,
  );
  const called = played.find((told) => told.type === "call" && told.seat === seat);
  const swept = (before.seats[seat]?.bet ?? 0) + (called?.type === "call" ? called.amount : 0);
  const [kind, amount] =
    won > 0 ? ["won", won] : event?.type === "collected" ? ["swept", swept] : ["bet", bet];
  if (amount === 0) return null;
  return (
    <span key={`${kind} ${amount}`} class={`holdem-front ${kind}`}>
      <span class="unseen">{won > 0 ? "Won" : "Bet"} </span>
      <Chips amount={amount} />
    </span>
  );
}

interface Props {
  table: Table;
  player: Sitter;
  /** The seat at the bottom. */
  near: number;
  lit: Card[];
}

/** One seat: who holds it, their stack and cards, and the chips in front of them. */
export function Seat({ table, player, near, lit }: Props) {
  const { state } = table;
  const { seat, hand, cardCount, status } = player;
  const { row, side } = placeOf(seat, near, state.seats.length);
  const caption = captionOf(table, player);
  const out = player.folded || status !== "playing";
  return (
    <div class={`holdem-place ${side}`} data-row={row}>
      <div class={`holdem-seat${out ? " out" : ""}${caption === "Wins" ? " wins" : ""}`}>
        <SeatPlate player={player} table={table}>
          {status !== "empty" && (
            <b class="holdem-stack">
              {chipsText(player.chips)}
              <span class="unseen"> chips</span>
            </b>
          )}
        </SeatPlate>
        <div
          class={hand.length > 0 ? "holdem-hole up" : "holdem-hole"}
          data-in-view={seat === table.seat || undefined}
        >
          {[0, 1].slice(0, cardCount).map((at) => (
            <TableCard key={`${state.round} ${at} ${hand[at]}`} card={hand[at]} lit={lit} />
          ))}
        </div>
        <span class="holdem-discs">
          {DISCS.filter(({ field }) => state[field] === seat).map(({ field, letters, name }) => (
            <span
              key={field}
              class={field === "button" ? "holdem-disc dealer" : "holdem-disc"}
              role="img"
              aria-label={name}
              title={name}
            >
              {letters}
            </span>
          ))}
        </span>
        {caption && (
          <span key={caption} class="holdem-caption" data-caption={caption}>
            {caption}
          </span>
        )}
      </div>
      <Front table={table} player={player} />
    </div>
  );
}
