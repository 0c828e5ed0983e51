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

  const holds = `Your wallet holds ${chipsText(balance)} chips`;
  if (range.max < range.min) return <p>{`${holds}, and this takes ${chipsText(range.min)}.`}</p>;
  const presets = [...new Set([range.min, usual, range.max])].map((amount) => ({
    label: chipsText(amount),
    amount,
  }));
  return (
    <form class="stack" onSubmit={submit}>
      <p class="muted">{holds}. Whatever you have at the table goes back there when you leave.</p>
      <Amount label="Chips" {...{ range, presets, draft }} onDraft={setDraft} />
      <button type="submit" class="button primary" disabled={busy}>
        {verb} {amount === undefined ? "…" : chipsText(amount)}
      </button>
    </form>
  );
}

/** Asks how many chips to bring to a table, of those that it allows and the wallet can cover. */
export function BuyIn(props: Props) {
  const { value: funds, problem } = useLoaded(readFunds, []);
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      {funds ? (
        <Form {...props} balance={funds.balance} />
      ) : (
        <p role="status">{problem ?? "Counting your chips…"}</p>
      )}
    </Dialog>
  );
}
