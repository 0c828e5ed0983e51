import { findOffer, valuesOf } from "facedown";
import { useCountdown, useEvents, useMatch } from "facedown/react";
import { gameSpec } from "../schema/my-game.ts";
import { client } from "./client.ts";

/** One match, as this browser's player may see it. */
export function Table({ id }: { id: string }) {
  const match = useMatch(client, gameSpec, id);
  const { state, seat, turn, status, problem } = match;
  const seconds = useCountdown(turn?.deadline, match.now);
  const trick = useEvents(match.session).findLast((event) => event.type === "trick");
  if (!state) return <p role="status">{problem?.message ?? "Joining…"}</p>;

  const hand = seat === null ? [] : (state.seats[seat]?.hand ?? []);
  const playable = valuesOf(findOffer(turn?.offers, "play")?.args.card);
  const nameOf = (player: number) => (player === seat ? "You" : state.seats[player]?.name);
  let prompt = turn ? "Lay a card face down." : "Waiting…";
  if (state.phase === "waiting") prompt = "Waiting for a second player. Send them this address.";
  if (state.over) prompt = `${state.winners.map(nameOf).join(" and ") || "Nobody"} won.`;
  if (status === "reconnecting") prompt = "Reconnecting…";

  return (
    <>
      <ul className="seats">
        {state.seats.map((player) => (
          <li key={player.seat}>
            {nameOf(player.seat) || "A free seat"} <b>{player.tricks}</b>
          </li>
        ))}
      </ul>
      {trick && (
        <p>
          {nameOf(trick.winner)} took the trick of {trick.cards.join(" and ")}.
        </p>
      )}
      <p role="status">
        {prompt} {seconds !== null && `${seconds} s`}
      </p>
      <fieldset disabled={!match.canMove}>
        {hand.map((card) => (
          <button
            key={card}
            type="button"
            className="card"
            disabled={!playable.includes(card)}
            aria-pressed={card === (match.pending ?? match.chosen)?.args.card}
            onClick={() => match.move("play", { card })}
          >
            {card}
          </button>
        ))}
      </fieldset>
      {problem && <p role="alert">{problem.message}</p>}
      {status === "closed" && (
        <button type="button" onClick={match.rejoin}>
          Join again
        </button>
      )}
    </>
  );
}
