import type { CreateOptions, GameInfo, Summary } from "facedown/client";
import { useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { attempt } from "../design/toasts.tsx";
import { startMatch } from "../match/live.ts";
import { go, linkTo } from "../shell/address.ts";
import { Bar, NameButton } from "../shell/bar.tsx";
import { client } from "../shell/identity.ts";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { type Listed, listGames, loadGame } from "../shell/pages.ts";
import "./lobby.css";

const seatsOf = ({ page, info }: Listed) => page.quick?.seats ?? info.defaultSeats;

/** Watches a public match that is under way, or else one between bots. */
async function watch(listed: Listed): Promise<void> {
  const { id } = listed.info;
  const [match] = await client.get<Summary[]>(`/games/${id}?status=playing`);
  if (match) go(linkTo("watch", id, match.id));
  else await startMatch(listed, { bots: seatsOf(listed), private: true });
}

function Starts({ listed }: { listed: Listed }) {
  const { info } = listed;
  const [busy, setBusy] = useState(false);
  const run = (work: () => Promise<void>) => async () => {
    setBusy(true);
    await attempt(work);
    setBusy(false);
  };
  const start = (options: CreateOptions) =>
    run(() => startMatch(listed, { private: true, ...options }));
  const hasBots = info.levels.length > 0;
  const bots = hasBots ? seatsOf(listed) - 1 : 0;
  const seats = Math.max(2, seatsOf(listed));
  return (
    <fieldset class="row" disabled={busy} aria-label={`Start ${info.name}`}>
      <button type="button" class="button primary" onClick={start({ bots })}>
        <Icon name={bots > 0 ? "bot" : "play"} />
        {bots > 0 ? "Play a bot" : "Play"}
      </button>
      {info.seats.max > 1 && (
        <button type="button" class="button" onClick={start({ bots: 0, seats })}>
          Invite a friend
        </button>
      )}
      {hasBots && (
        <button type="button" class="button quiet" onClick={run(() => watch(listed))}>
          Watch
        </button>
      )}
    </fieldset>
  );
}

function GameCard({ info }: { info: GameInfo }) {
  const { value: listed, problem } = useLoaded(() => loadGame(info.id), [info.id]);
  const { min, max } = info.seats;
  return (
    <article class="game-card" aria-label={info.name}>
      <div class="emblem">{listed && <listed.page.Emblem />}</div>
      <div class="game-card-text">
        <h2>{info.name}</h2>
        <span class="tag">
          {min === max ? min : `${min} to ${max}`} {max === 1 ? "player" : "players"}
        </span>
        <p class="muted">{listed?.page.pitch ?? problem}</p>
        {listed && <Starts listed={listed} />}
      </div>
    </article>
  );
}

/** The front page: every game of the server, and the ways to start it. */
export default function Lobby() {
  const { value: games, problem } = useLoaded(listGames, []);
  if (!games) return <Pending problem={problem}>Shuffling</Pending>;
  return (
    <>
      <Bar>
        <NameButton />
      </Bar>
      <main class="lobby">
        <h1>Pull up a chair.</h1>
        <p class="muted">Games of cards, dice and secrets. No account needed.</p>
        <div class="game-cards">
          {games.map((info) => (
            <GameCard key={info.id} info={info} />
          ))}
        </div>
      </main>
    </>
  );
}
