import type { GameInfo } from "facedown/client";
import { useState } from "preact/hooks";
import { chipsText } from "../pieces/amount.tsx";
import { useLoaded } from "../shell/loading.tsx";
import { findMatches, readLedger } from "./ledger.ts";
import { MatchLink } from "./match-link.tsx";
import { Pager } from "./pager.tsx";
import { sentenceFor, timeText } from "./wording.ts";

const PAGE = 10;
const isTournament = (id: string) => id.startsWith("t_");

/** Entries are numbered from 1 with no gaps, so any page can be asked for by number. */
async function readPage(newest: number, page: number) {
  const entries = await readLedger(PAGE, newest + 1 - page * PAGE);
  const ids = entries.map(({ match }) => match).filter((id) => id && !isTournament(id));
  return { entries, matches: await findMatches(ids) };
}

/** The ledger up to the entry numbered `newest`, a page at a time. */
export function Entries({ games, newest }: { games: GameInfo[]; newest: number }) {
  const [page, setPage] = useState(0);
  const { value, problem } = useLoaded(() => readPage(newest, page), [newest, page]);
  return (
    <section class="panel stack" aria-label="Ledger">
      <h2>Ledger</h2>
      {problem && <p role="alert">{problem}</p>}
      <table class="wallet-ledger">
        <thead>
          <tr>
            <th>What happened</th>
            <th>At that table</th>
            <th>In your wallet</th>
          </tr>
        </thead>
        <tbody>
          {value?.entries.map((entry) => {
            const match = value.matches.get(entry.match);
            const seated = match && match.seat !== null && !match.result;
            return (
              <tr key={entry.number}>
                <td>
                  <b data-from={entry.from} data-to={entry.to}>
                    {sentenceFor(entry)}
                  </b>
                  <small>
                    <span>{timeText(entry.at)}</span>
                    {match && <MatchLink {...{ games, match }} seated={Boolean(seated)} />}
                    {isTournament(entry.match) && (
                      <a href={`#/tournaments/${entry.match}`}>Tournament</a>
                    )}
                  </small>
                </td>
                <td>{entry.match && chipsText(entry.held)}</td>
                <td>{chipsText(entry.balance)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <Pager page={page} pages={Math.ceil(newest / PAGE)} onPage={setPage} />
    </section>
  );
}
