import type { Summary } from "facedown/client";
import { Shelf } from "../lobby/shelf.tsx";
import { Bar } from "../shell/bar.tsx";
import { client } from "../shell/identity.ts";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { listGames } from "../shell/pages.ts";
import { hasInspector } from "./link.tsx";
import { Inspected } from "./match.tsx";
import { openProbe } from "./probe.ts";
import "./inspect.css";

const ABSENT =
  "The inspector is for development: run facedown serve --dev, and open the link that it prints.";

async function inDevelopment<T>(load: () => Promise<T>): Promise<T> {
  if (await hasInspector()) return load();
  throw new Error(ABSENT);
}

function Matches() {
  const { value, problem } = useLoaded(
    () => inDevelopment(() => Promise.all([client.get<Summary[]>("/inspect"), listGames()])),
    [],
  );
  if (!value) return <Pending problem={problem}>Looking</Pending>;
  const [matches, games] = value;
  const entries = matches.map((match) => ({
    match,
    game: games.find(({ id }) => id === match.game)?.name ?? match.game,
    link: `#/inspect/${match.id}`,
    badge: match.status,
    notes: [new Date(match.createdAt).toLocaleString(), ...(match.private ? ["private"] : [])],
  }));
  return (
    <>
      <Bar title="Inspector" />
      <main class="inspect-matches">
        <Shelf title="The latest matches" entries={entries} firstShown={entries.length}>
          There are none yet. Start one on the front page.
        </Shelf>
      </main>
    </>
  );
}

function Match({ id }: { id: string }) {
  const { value: probe, problem } = useLoaded(
    () => inDevelopment(() => openProbe(id)),
    [id],
    ({ close }) => close(),
  );
  return probe ? <Inspected probe={probe} /> : <Pending problem={problem}>Looking</Pending>;
}

/** The inspector: `#/inspect` lists the matches, and `#/inspect/ID` opens one. */
export default function Inspector({ path: [id] }: { path: string[] }) {
  return id ? <Match id={id} /> : <Matches />;
}
