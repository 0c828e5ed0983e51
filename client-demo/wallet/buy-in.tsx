import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Amount, chipsText, type Range, within } from "../pieces/amount.tsx";
import { useLoaded } from "../shell/loading.tsx";
import { readFunds } from "./ledger.ts";

interface Props {
  title: string;
  /** Comes before the amount on the button. */
  verb: string;
  range: Range & { default: number };
  onChoose(amount: number): unknown;
  onClose(): void;
}

const holds = (balance: number) => `Your wallet holds ${chipsText(balance)} chips`;

function TooFew({ balance, needed }: { balance: number; needed: number }) {
  return <p>{`${holds(balance)}, and this takes ${chipsText(needed)}.`}</p>;
}

function Form({ verb, range: allowed, onChoose, balance }: Props & { balance: number }) {
  const range = { min: allowed.min, max: Math.min(allowed.max, balance) };
  const usual = Math.max(range.min, Math.min(allowed.default, range.max));
  const [draft, setDraft] = useState(String(usual));
  const [busy, setBusy] = useState(false);
  const amount = within(draft, range);
  async function submit(event: Event) {
    event.preventDefault();
    if (amount === undefined) return;
    setBusy(true);
    await onChoose(amount);
    setBusy(false);
  }

  if (range.max < range.min) return <TooFew balance={balance} needed={range.min} />;
  const presets = [...new Set([range.min, usual, range.max])].map((amount) => ({
    label: chipsText(amount),
    amount,
  }));
  return (
    <form class="stack" onSubmit={submit}>
      <p class="muted">
        {holds(balance)}. Whatever you have at the table goes back there when you leave.
      </p>
      <Amount label="Chips" {...{ range, presets, draft }} onDraft={setDraft} />
      <button type="submit" class="button primary" disabled={busy}>
        {verb} {amount === undefined ? "…" : chipsText(amount)}
      </button>
    </form>
  );
}

/** A dialog that needs the wallet's balance. */
function WithBalance(props: {
  title: string;
  onClose(): void;
  children(balance: number): ComponentChildren;
}) {
  const { value: funds, problem } = useLoaded(readFunds, []);
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      {funds ? (
        props.children(funds.balance)
      ) : (
        <p role="status">{problem ?? "Counting your chips…"}</p>
      )}
    </Dialog>
  );
}

/** Asks how many chips to bring to a table, of those that it allows and the wallet can cover. */
export function BuyIn(props: Props) {
  return (
    <WithBalance title={props.title} onClose={props.onClose}>
      {(balance) => <Form {...props} balance={balance} />}
    </WithBalance>
  );
}

/** Asks before a stake is put up. `stake` is undefined where the page does not know it. */
export function Stake(props: { stake: number | undefined; onAgree(): void; onClose(): void }) {
  const { stake, onAgree, onClose } = props;
  const terms = stake
    ? `Each player puts up ${chipsText(stake)} chips, and the winner takes them all.`
    : "This game is played for chips, so sitting down may take some of yours.";
  return (
    <WithBalance title="Take a seat" onClose={onClose}>
      {(balance) =>
        stake && stake > balance ? (
          <TooFew balance={balance} needed={stake} />
        ) : (
          <div class="stack">
            <p>{terms}</p>
            <p class="muted">{holds(balance)}.</p>
            <button type="button" class="button primary" onClick={onAgree}>
              {stake ? `Sit down for ${chipsText(stake)}` : "Sit down"}
            </button>
          </div>
        )
      }
    </WithBalance>
  );
}
