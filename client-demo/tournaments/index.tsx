import type { Tournament, TournamentSummary } from "facedown/client";
import { clockText, spanOf } from "../lobby/wording.ts";
import type { Cover } from "../page.ts";
import { chipsText } from "../pieces/amount.tsx";
import { placeText } from "../ratings/wording.ts";
import { Bar, NameButton } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { listGames, loadGame } from "../shell/pages.ts";
import { usePolled } from "../shell/polling.ts";
import { WalletLink } from "../wallet/link.tsx";
import { OwnPart, ownMatch } from "./own-part.tsx";
import { Pairings } from "./pairings.tsx";
import { Standings } from "./standings.tsx";
import { factsText, PRIZE_RULE, stageText } from "./wording.ts";
import "../ratings/ratings.css";
import "./tournaments.css";

const STANDINGS_MS = 2000;

function Shelf({ title, status }: { title: string; status: TournamentSummary["status"] }) {
  const { value: all, problem } = usePolled<TournamentSummary[]>(`/tournaments?status=${status}`);
  const { value: games } = useLoaded(listGames, []);
  const nameOf = (game: string) => games?.find(({ id }) => id === game)?.name ?? game;
  return (
    <section class="panel stack" aria-label={title}>
      <h2>{title}</h2>
      {problem && <p role="alert">{problem}</p>}
      {all?.length === 0 && <p class="muted">None just now.</p>}
      {all?.map((each) => (
        <a key={each.id} class="tournament-link" href={`#/tournaments/${each.id}`}>
          <b>{each.name}</b>
          <span class="tag">{stageText(each)}</span>
          <small>{factsText(each, nameOf(each.game))}</small>
        </a>
      ))}
    </section>
  );
}

function Rules({ tournament, page }: { tournament: Tournament; page: Cover }) {
  const { format, terms, prizes, pool, fee } = tournament;
  const stake = page.stake?.(terms.rules) ?? 0;
  const shares = prizes.map((share, at) => `${share}% for ${placeText(at + 1)}`).join(", ");
  return (
    <section class="panel prose" aria-label="How it works">
      <h2>How it works</h2>
      <ul>
        <li>
          {format === "swiss"
            ? "Everyone plays every round, against someone with similar points."
            : "The winner of each match goes through. A draw is played again."}
        </li>
        <li>Every match is rated. {clockText(terms, page)}.</li>
        <li>You have {spanOf(terms.idleSeconds)} to sit down at each match.</li>
        {stake > 0 && <li>Each match is also played for a stake of {chipsText(stake)} chips.</li>}
        {pool + fee > 0 && (
          <li>
            Prizes: {shares}. {PRIZE_RULE}
          </li>
        )}
        {fee > 0 && <li>If you withdraw before the start, you get your fee back.</li>}
      </ul>
    </section>
  );
}

function Live({ tournament, problem }: { tournament: Tournament; problem: string | undefined }) {
  const { value: listed } = useLoaded(() => loadGame(tournament.game), [tournament.game]);
  const match = ownMatch(tournament);
  return (
    <>
      <Bar title="Tournament" call={match && "Your match is ready"} owedIn={match}>
        <WalletLink />
        <NameButton />
      </Bar>
      <main class="columns">
        <div class="felt contest-head tournament-head">
          <div class="stack">
            <h2>{tournament.name}</h2>
            <p>
              <b>{stageText(tournament)}</b> ·{" "}
              {factsText(tournament, listed?.info.name ?? tournament.game)}
            </p>
            {problem && <p role="alert">{problem}</p>}
          </div>
          {listed && <OwnPart {...{ tournament, listed }} />}
        </div>
        <Standings tournament={tournament} />
        {tournament.round > 0 ? (
          <Pairings tournament={tournament} />
        ) : (
          listed && <Rules tournament={tournament} page={listed.page} />
        )}
      </main>
    </>
  );
}

function One({ id }: { id: string }) {
  const { value, problem } = usePolled<Tournament>(`/tournaments/${id}`, STANDINGS_MS, true);
  if (!value) return <Pending problem={problem}>Finding the tournament</Pending>;
  return <Live tournament={value} problem={problem} />;
}

/** The server's tournaments, or the one whose id follows in the address. */
export default function Tournaments({ path: [id] }: { path: string[] }) {
  if (id) return <One id={id} />;
  return (
    <>
      <Bar title="Tournaments">
        <WalletLink />
        <NameButton />
      </Bar>
      <main class="columns tournament-shelves">
        <Shelf title="Open to enter" status="open" />
        <Shelf title="Being played" status="playing" />
        <Shelf title="Finished" status="over" />
      </main>
    </>
  );
}
