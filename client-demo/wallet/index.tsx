import { Chips } from "../pieces/chips.tsx";
import { Bar, NameButton } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { listGames } from "../shell/pages.ts";
import { Entries } from "./entries.tsx";
import { useFunds } from "./funds.ts";
import { findMatches, readLedger } from "./ledger.ts";
import { MatchLink } from "./match-link.tsx";
import { ReceiptList } from "./receipt-list.tsx";
import { Refill } from "./refill.tsx";
import "./wallet.css";

async function readWallet() {
  const [games, [latest], matches] = await Promise.all([
    listGames(),
    readLedger(1),
    findMatches([]),
  ]);
  const seats = [...matches.values()].filter(
    ({ game, seat, result }) =>
      seat !== null && !result && games.some(({ id, usesBank }) => id === game && usesBank),
  );
  return { games, seats, newest: latest?.number ?? 0 };
}

/** This guest's chips: where they are, how they got there, and the proof. */
export default function Wallet() {
  const { value: funds, problem: unread } = useFunds();
  const { value: wallet, problem = unread } = useLoaded(readWallet, [
    funds?.balance,
    funds?.atTables,
  ]);
  if (!wallet || !funds) return <Pending problem={problem}>Counting your chips</Pending>;
  const { games, seats, newest } = wallet;
  const { balance, atTables } = funds;
  const sums = { "In your wallet": balance, "At tables": atTables, "In all": balance + atTables };
  return (
    <>
      <Bar title="Wallet">
        <NameButton />
      </Bar>
      <main class="columns wallet">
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
          {balance + atTables === 0 && <Refill funds={funds} />}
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
