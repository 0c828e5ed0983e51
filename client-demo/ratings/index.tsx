import type { OwnRating } from "facedown/client";
import { go } from "../shell/address.ts";
import { Bar, NameButton } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { listGames, loadCover } from "../shell/pages.ts";
import { usePolled } from "../shell/polling.ts";
import { Leaderboard } from "./leaderboard.tsx";
import { Profile } from "./profile.tsx";
import { Seek } from "./seek.tsx";
import "./ratings.css";

async function load(id: string | undefined) {
  const all = await listGames();
  const info = all.find((game) => (id ? game.id === id : game.rated));
  if (!info) throw new Error("This server has no rated play for that game.");
  return {
    games: all.filter((game) => game.rated || game === info),
    listed: await loadCover(info),
  };
}

/** Rated play in one game: the queue, this guest's profile and the leaderboard. */
export default function Ratings({ path: [id] }: { path: string[] }) {
  const { value, problem } = useLoaded(() => load(id), [id]);
  const { value: ratings } = usePolled<OwnRating[]>("/me/ratings");
  if (!value) return <Pending problem={problem}>Reading the ratings</Pending>;
  const { games, listed } = value;
  const { info } = listed;
  const own = ratings?.find(({ game }) => game === info.id);
  return (
    <>
      <Bar title="Rated play">
        <NameButton />
      </Bar>
      <main class="columns">
        <section class="felt contest-head" aria-label="Play">
          <label class="field">
            Game
            <select
              value={info.id}
              onChange={(event) => go(`#/ratings/${event.currentTarget.value}`)}
            >
              {games.map((game) => (
                <option key={game.id} value={game.id}>
                  {game.name}
                </option>
              ))}
            </select>
          </label>
          {info.rated && <Seek listed={listed} terms={info.rated} />}
        </section>
        <Leaderboard game={info.id} own={own} />
        <section class="panel stack" aria-label="Your profile">
          <h2>Your profile</h2>
          {own && <Profile own={own} />}
          {ratings && !own && (
            <p class="muted">Play a rated match, and your rating will show here.</p>
          )}
        </section>
      </main>
    </>
  );
}
