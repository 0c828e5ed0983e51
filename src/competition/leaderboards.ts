import type { OwnRating, Ranked, RatingChange } from "../protocol/competition.ts";
import {
  type Cursor,
  changesOf,
  type HistoryPage,
  type RatingRow,
  rankedPage,
  rankOf,
  ratingsOf,
} from "../store/ratings.ts";
import type { Store } from "../store/store.ts";

const PROVISIONAL_MATCHES = 10;

function describe({ name, hundredths, mu, sigma, played }: RatingRow, rank: number): Ranked {
  const provisional = played < PROVISIONAL_MATCHES;
  return { rank, name, rating: hundredths / 100, mu, sigma, played, provisional };
}

/** One page of a game's leaderboard for some `viewer`, and where the next starts if it is full. */
export async function leaderboard(
  store: Store,
  game: string,
  { limit, after }: { limit: number; after?: Cursor | undefined },
  viewer?: string,
): Promise<{ rows: Ranked[]; last: Cursor | undefined }> {
  const page = await store.frozen(({ db }) => rankedPage(db, game, limit, after));
  const rows = page.map(
    (row): Ranked => ({ ...describe(row, row.rank), ...(row.user === viewer && { you: true }) }),
  );
  return { rows, last: page[limit - 1] };
}

/** A user's rating and rank in each game that they have played. */
export const ownRatings = (store: Store, user: string): Promise<OwnRating[]> =>
  store.frozen(async ({ db }) => {
    const own: OwnRating[] = [];
    for (const row of await ratingsOf(db, user)) {
      own.push({ game: row.game, ...describe(row, await rankOf(db, row.game, row.hundredths)) });
    }
    return own;
  });

/** What each match did to a user's rating in a game, the newest first. */
export async function ratingHistory({ db }: Store, user: string, game: string, page: HistoryPage) {
  return (await changesOf(db, user, game, page)).map(
    ({ number, match, at, outcome, hundredths, change, mu, sigma }): RatingChange => {
      return {
        number,
        match,
        at,
        outcome,
        rating: hundredths / 100,
        change: change / 100,
        mu,
        sigma,
      };
    },
  );
}
