import { type LobbyNews, watchLobby } from "facedown/client";
import { useEffect, useState } from "preact/hooks";
import { InspectorLink } from "../inspect/link.tsx";
import { Bar, NameButton } from "../shell/bar.tsx";
import { client } from "../shell/identity.ts";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { listGames } from "../shell/pages.ts";
import { useOwnMatches } from "../shell/turns.ts";
import { WalletLink } from "../wallet/link.tsx";
import { JoinByCode } from "./code.tsx";
import { GameCard } from "./game-card.tsx";
import { ToPlay, ToSee } from "./shelves.tsx";
import "./lobby.css";

/** The front page: the server's games, and the matches that there are to join and to see. */
export default function Lobby() {
  const { value: games, problem } = useLoaded(listGames, []);
  const [news, setNews] = useState<LobbyNews>({
    status: "joining",
    tables: [],
    playing: [],
    over: [],
  });
  useEffect(() => watchLobby(client, null, setNews), []);
  const own = useOwnMatches();
  if (!games) return <Pending problem={problem}>Shuffling</Pending>;
  return (
    <>
      <Bar>
        <WalletLink />
        <NameButton />
      </Bar>
      <main class="lobby">
        <div class="lobby-welcome">
          <div>
            <h1>Pull up a chair.</h1>
            <p class="muted">Games of cards, dice and secrets. No account needed.</p>
          </div>
          <div class="row">
            <JoinByCode />
            {games.some(({ rated }) => rated) && (
              <>
                <a class="button" href="#/ratings">
                  Rated play
                </a>
                <a class="button" href="#/tournaments">
                  Tournaments
                </a>
              </>
            )}
            <InspectorLink />
          </div>
        </div>
        <ToPlay {...{ games, news, own }} />
        <div class="game-cards">
          {games.map((info) => (
            <GameCard
              key={info.id}
              info={info}
              openTables={news.tables.filter(({ game }) => game === info.id).length}
            />
          ))}
        </div>
        <ToSee {...{ games, news, own }} />
      </main>
    </>
  );
}
