// The middle of the table, which says what is happening.
import type { Card } from "facedown/kits/cards";
import type { ComponentChildren } from "preact";
import { describeEvent } from "../../../schema/poker-mario-kart/log.ts";
import type { Kart, KartEvent, State } from "../../../schema/poker-mario-kart.ts";
import type { TableProps } from "../../page.ts";
import { PlayingCard } from "../../pieces/card.tsx";
import { Die } from "../../pieces/die.tsx";
import { Art } from "./art.tsx";
import { Entry, entryOf } from "./entry.tsx";
import { Roll } from "./roll.tsx";
import { verdict } from "./showdown.ts";

function Headline({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="kart-headline">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

function Verdict({ state, seat }: { state: Pick<State, "seats" | "roundWinners">; seat: unknown }) {
  const [first = 0, second] = state.roundWinners;
  const [winner, loser] = [state.seats[first], state.seats[1 - first]];
  if (!winner?.rank || !loser?.rank) return null;
  const taker = first === seat ? "You take" : `${winner.name} takes`;
  return (
    <Headline title={second === undefined ? `${taker} the pot of ${winner.won}` : "A split pot"}>
      {verdict(winner.hand, loser.hand)}
    </Headline>
  );
}

function Exchange({ lost, gained }: { lost: Card[]; gained: Card[] }) {
  const cards = (list: Card[]) => list.map((card) => <PlayingCard key={card} card={card} />);
  const given = lost.filter((card) => !gained.includes(card));
  if (given.length === 0) return <span class="kart-exchange gone">{cards(gained)}</span>;
  return (
    <>
      <span class="kart-exchange gone">{cards(given)}</span>→
      <span class="kart-exchange">{cards(gained.filter((card) => !lost.includes(card)))}</span>
    </>
  );
}

function Picture({ event }: { event: KartEvent }) {
  switch (event.type) {
    case "itemUsed":
      return <Entry id={event.item} />;
    case "itemBlocked":
      return (
        <>
          <Art id="shield" />
          <h2>Blocked!</h2>
        </>
      );
    case "aimed":
      return (
        <>
          <Die value={event.die} rolling />
          <h2>{event.hit ? "Hit!" : "Missed"}</h2>
        </>
      );
    case "cardStolen":
      return <Art id="red-shell" />;
    case "effectGained":
      return <Entry id={event.effect} />;
    case "effectWasted":
    case "effectEnded":
      return <Art id={event.effect} />;
    case "handShuffled":
      return <Art id="blind" />;
    case "chipsLost":
      return (
        <>
          <Art id={event.cause} />
          <h2>−{event.amount}</h2>
        </>
      );
    case "handChanged":
      return (
        <>
          <Art id={event.cause} />
          {event.lost && event.gained ? (
            <Exchange lost={event.lost} gained={event.gained} />
          ) : (
            <h2>{entryOf(event.cause).name}</h2>
          )}
        </>
      );
    case "drew":
      return event.lost && event.gained ? (
        <Exchange lost={event.lost} gained={event.gained} />
      ) : null;
    default:
      return null;
  }
}

/** The event that has the stage, or at rest where the round stands. */
export function Spotlight({ table: { event, state, seat, cue } }: { table: TableProps<Kart> }) {
  const names = state.seats.map(({ name }) => name);
  if (event?.type === "rolled")
    return <Roll key={cue} roll={event} name={names[event.seat] ?? ""} />;
  if (event?.type === "shown")
    return <Headline title="Showdown">{describeEvent(event, names)}</Headline>;
  if (event && !["roundBegan", "anted", "dealt", "potPaid"].includes(event.type)) {
    return (
      <div key={cue} class="kart-news">
        <div class="kart-picture">
          <Picture event={event} />
        </div>
        <p>{describeEvent(event, names)}</p>
      </div>
    );
  }
  if (state.roundWinners.length > 0) return <Verdict state={state} seat={seat} />;
  if (state.over) return null;
  if (state.phase === "itemPlay")
    return <Headline title="Items">Both players choose in secret.</Headline>;
  if (state.phase === "draw")
    return <Headline title="The draw">Both players swap up to three cards.</Headline>;
  return <Headline title={`Round ${state.round}`}>The ante is {state.ante}.</Headline>;
}
