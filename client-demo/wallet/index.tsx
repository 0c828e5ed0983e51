import { Chips } from "../pieces/chips.tsx";
import { Bar, NameButton } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { listGames } from "../shell/pages.ts";
import { Entries } from "./entries.tsx";
import { findMatches, readFunds, readLedger } from "./ledger.ts";
import { MatchLink } from "./match-link.tsx";
import { ReceiptList } from "./receipt-list.tsx";
import "./wallet.css";

async function readWallet() {
  const [games, funds, [latest], matches] = await Promise.all([
    listGames(),
    readFunds(),
    readLedger(1),
    findMatches([]),
  ]);
  const seats = [...matches.values()].filter(
    ({ game, seat, result }) =>
      seat !== null && !result && games.some(({ id, usesBank }) => id === game && usesBank),
  );
  return { games, ...funds, seats, newest: latest?.number ?? 0 };
}

/** This guest's chips: where they are, how they got there, and the proof. */
export default function Wallet() {
  const { value: wallet, problem } = useLoaded(readWallet, []);
  if (!wallet) return <Pending problem={problem}>Counting your chips</Pending>;
  const { games, balance, atTables, seats, newest } = wallet;
  const sums = { "In your wallet": balance, "At tables": atTables, "In all": balance + atTables };
  return (
    <>
      <Bar title="Wallet">
        <NameButton />
      </Bar>
      <main class="wallet">
        <section class="felt wallet-funds" aria-label="Your chips">
          <dl>
            {Object.entries(sums).map(([name, amount]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <Chips amount={amount} />
                </dd>
              </div>
            ))}
          </dl>
          {seats.map((match) => (
            <p key={match.id}>
              You have a seat at <MatchLink games={games} match={match} seated />.
            </p>
          ))}
          <a class="button" href="#/">
            Find a game
          </a>
        </section>
        <Entries games={games} newest={newest} />
        <ReceiptList games={games} />
      </main>
    </>
  );
}
