import type { OwnRating, RatingChange } from "facedown/client";
import { linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import { timeText } from "../wallet/wording.ts";
import { Change } from "./after-match.tsx";
import { Chart } from "./chart.tsx";
import { placeText, ratingText } from "./wording.ts";

const OUTCOMES = { win: "Won", draw: "Drew", loss: "Lost" };
const RECENT = 5;

/** This guest's rating in one game, its chart, and their latest matches. */
export function Profile({ own }: { own: OwnRating }) {
  const { game, rating, rank, played, provisional } = own;
  const { value: history = [], problem } = useLoaded(
    () => client.get<RatingChange[]>(`/me/ratings/${game}`),
    [game, played],
  );
  const facts = { Rating: ratingText(rating), Rank: placeText(rank), Matches: played };
  return (
    <>
      <dl class="rating-facts">
        {Object.entries(facts).map(([name, fact]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{fact}</dd>
          </div>
        ))}
      </dl>
      {provisional && <p class="muted">Your rating is provisional until you have played ten.</p>}
      {problem && <p role="alert">{problem}</p>}
      {history.length > 0 && <Chart history={history} />}
      <ul class="rating-recent" aria-label="Latest matches">
        {history.slice(0, RECENT).map(({ match, outcome, at, change }) => (
          <li key={match}>
            <a href={linkTo("replay", game, match)}>
              {OUTCOMES[outcome]}, {timeText(at)}
            </a>
            <Change change={change} />
          </li>
        ))}
      </ul>
    </>
  );
}
