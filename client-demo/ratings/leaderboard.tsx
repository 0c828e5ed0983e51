import type { OwnRating, Ranked } from "facedown/client";
import { useState } from "preact/hooks";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import { ratingText } from "./wording.ts";

async function readPage(game: string, query = "") {
  const { data, headers } = await client.colyseus.http.get(`/leaderboards/${game}${query}`);
  return { rows: data as Ranked[], next: /<(.*?)>/.exec(headers.get("link") ?? "")?.[1] };
}

function Row({ rank, name, rating, played, provisional, you }: Ranked) {
  return (
    <tr class={you && "own-row"}>
      <td>{rank.toLocaleString("en")}</td>
      <th scope="row">
        <bdi>{name}</bdi> {you && <span class="tag">you</span>}
      </th>
      <td>
        {ratingText(rating)}
        {provisional && "?"}
      </td>
      <td>{played}</td>
    </tr>
  );
}

/** A game's leaderboard, a page at a time. This guest's own row is shown on every page. */
export function Leaderboard({ game, own }: { game: string; own: OwnRating | undefined }) {
  const [queries, setQueries] = useState<string[]>([]);
  const { value: page, problem } = useLoaded(
    () => readPage(game, queries.at(-1)),
    [game, queries, own?.played],
  );
  const { rows = [], next } = page ?? {};
  const turn = (label: string, to: string[] | false) => (
    <button type="button" class="button" disabled={!to} onClick={() => to && setQueries(to)}>
      {label}
    </button>
  );
  return (
    <section class="panel stack" aria-label="Leaderboard">
      <h2>Leaderboard</h2>
      {problem && <p role="alert">{problem}</p>}
      {page && rows.length === 0 && (
        <p class="muted">
          {queries.length > 0 ? "That was everyone." : "Nobody has a rating yet."}
        </p>
      )}
      {rows.length > 0 && (
        <table class="ranking">
          <thead>
            <tr>
              <th>Rank</th>
              <th>Player</th>
              <th>Rating</th>
              <th>Played</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <Row key={at} {...row} />
            ))}
          </tbody>
          {own && !rows.some(({ you }) => you) && (
            <tfoot>
              <Row {...own} you />
            </tfoot>
          )}
        </table>
      )}
      {rows.some(({ provisional }) => provisional) && (
        <small class="muted">A question mark means fewer than ten matches.</small>
      )}
      {(next || queries.length > 0) && (
        <div class="row">
          {turn("Higher", queries.length > 0 && queries.slice(0, -1))}
          {turn("Lower", !!next && next !== queries.at(-1) && [...queries, next])}
        </div>
      )}
    </section>
  );
}
