import type { GameInfo } from "facedown/client";
import { useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { useLoaded } from "../shell/loading.tsx";
import { MatchLink } from "./match-link.tsx";
import { Pager } from "./pager.tsx";
import { type KeptReceipt, keptReceipts, provenBy } from "./receipts.ts";
import { sentenceFor, timeText } from "./wording.ts";

const PAGE = 5;

function Checked({ games, receipt }: { games: GameInfo[]; receipt: KeptReceipt }) {
  const { value: paid, problem } = useLoaded(() => provenBy(receipt), []);
  return (
    <li>
      {paid === undefined ? (
        <b>{problem ? `Not checked. ${problem}` : "Checking…"}</b>
      ) : (
        <b class={paid ? "wallet-good" : "wallet-bad"}>
          <Icon name={paid ? "check" : "close"} />
          {paid ? `${sentenceFor(paid)}: the ledger agrees` : "The ledger does not match this"}
        </b>
      )}
      <small>
        <span>{timeText(receipt.at)}</span>
        <MatchLink games={games} match={{ game: receipt.game, id: receipt.match }} />
      </small>
      <code>{receipt.head}</code>
    </li>
  );
}

/** The receipts that this browser holds, each checked against the ledger as it is now. */
export function ReceiptList({ games }: { games: GameInfo[] }) {
  const [receipts] = useState(keptReceipts);
  const [page, setPage] = useState(0);
  return (
    <section class="panel stack" aria-label="Receipts">
      <h2>Receipts</h2>
      <p class="muted">
        When you are paid out, this browser keeps a fingerprint of your entries at that table. If
        anyone changes one later, it shows here.
      </p>
      {receipts.length === 0 ? (
        <p>None yet. Cash out of a table to get one.</p>
      ) : (
        <ul class="wallet-receipts">
          {receipts.slice(page * PAGE, (page + 1) * PAGE).map((receipt) => (
            <Checked key={receipt.head} games={games} receipt={receipt} />
          ))}
        </ul>
      )}
      <Pager page={page} pages={Math.ceil(receipts.length / PAGE)} onPage={setPage} />
    </section>
  );
}
