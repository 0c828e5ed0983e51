import type { RatingChange, Session, Summary } from "facedown/client";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import { changeText, ratingText } from "./wording.ts";
import "./ratings.css";

/** A result is rated just after its match ends. After a restart that can take a quarter of a minute. */
const WAITS_MS = [100, 400, 1000, 2500, 5000, 10_000];

async function changeFrom({ game, id, state }: Session): Promise<RatingChange | null> {
  const unplayed = state.winners.length === 0 && state.ending === "abandoned";
  for (const ms of unplayed ? [] : WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    const [change] = await client.get<RatingChange[]>(`/me/ratings/${game}?match=${id}`);
    if (change) return change;
  }
  return null;
}

/** What a rated match that is over did to this guest's rating. */
export function RatingChangeNote({ session }: { session: Session }) {
  const { value, problem } = useLoaded(() => changeFrom(session), [session.id]);
  if (value === undefined && !problem) return <p>Working out your rating…</p>;
  if (!value) return <p>{problem ?? "Your rating has not changed."}</p>;
  return (
    <p>
      Your rating is now <b>{ratingText(value.rating)}</b> (<Change change={value.change} />
      ).
    </p>
  );
}

/** A change of rating, coloured by its sign. */
export const Change = ({ change }: { change: number }) => (
  <b class={change < 0 ? "rating-down" : "rating-up"}>{changeText(change)}</b>
);

/** The way on from a rated match: to its tournament, or to the queue. A rematch would not be rated. */
export function OnFromRated({ session: { game, id } }: { session: Session }) {
  const { value } = useLoaded(() => client.get<Summary>(`/games/${game}/${id}`), [id]);
  if (!value) return null;
  const { tournament } = value;
  return (
    <a
      class="button primary"
      href={tournament ? `#/tournaments/${tournament}` : `#/ratings/${game}`}
    >
      {tournament ? "Back to the tournament" : "Rated play"}
    </a>
  );
}
