import type { VNode } from "preact";
import type { KartEvent } from "../../../schema/poker-mario-kart.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { Chips } from "../../pieces/chips.tsx";
import { Art } from "./art.tsx";

/** What crosses the table during an event. `near` is the seat at the bottom. */
export function Flight({ event, near }: { event: KartEvent; near: number }) {
  const sideOf = (seat: number | null) => (seat === null ? "0" : seat === near ? "1" : "-1");
  const fly = (path: string, from: number | null, to: number | null, thing: VNode) => (
    <div
      key={`${path} ${to}`}
      class={`kart-flight ${path}`}
      style={{ "--from": sideOf(from), "--to": sideOf(to) }}
      aria-hidden="true"
    >
      {thing}
    </div>
  );
  switch (event.type) {
    case "anted":
      return fly("slid", event.seat, null, <Chips amount={event.amount} />);
    case "potPaid":
      return event.winners.map((seat) =>
        fly("paid", null, seat, <Chips amount={event.shares[seat] ?? 0} />),
      );
    case "cardStolen":
      return fly("slid", event.from, event.seat, <PlayingCard card={event.card} />);
    case "itemUsed": {
      const path = event.seat === event.target ? "taken" : "thrown";
      return fly(path, event.seat, event.target, <Art id={event.item} />);
    }
    case "itemBlocked":
      return [
        fly("raised", event.target, event.target, <Art id="shield" />),
        fly("bounced", event.seat, event.target, <Art id={event.item} />),
      ];
    default:
      return null;
  }
}
