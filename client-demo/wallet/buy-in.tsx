import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Amount, chipsText, type Range, within } from "../pieces/amount.tsx";
import { pollNow } from "../shell/polling.ts";
import { useFunds } from "./funds.ts";
import { Refill } from "./refill.tsx";

const holds = (balance: number) => `Your wallet holds ${chipsText(balance)} chips`;

/** Draws a form once the wallet is known to cover what it needs, and otherwise says why not. */
function Covering(props: { needed: number; children(balance: number): ComponentChildren }) {
  const { value: funds, problem } = useFunds();
  // The figure in the bar must not disagree with this one.
  useEffect(pollNow, []);
  if (!funds) return <p role="status">{problem ?? "Counting your chips…"}</p>;
  if (funds.balance >= props.needed) return <>{props.children(funds.balance)}</>;
  return (
    <div class="stack">
      <p>{`${holds(funds.balance)}, and this takes ${chipsText(props.needed)}.`}</p>
      <Refill funds={funds} />
    </div>
  );
}

interface Props {
  /** Comes before the amount on the button. */
  verb: string;
  range: Range & { default: number };
  onChoose(amount: number): unknown;
  /** More of the form, above the amount. */
  children?: ComponentChildren;
}

function Form({ verb, range: allowed, onChoose, balance, children }: Props & { balance: number }) {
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

  const presets = [...new Set([range.min, usual, range.max])].map((amount) => ({
    label: chipsText(amount),
    amount,
  }));
  return (
    <form class="stack" onSubmit={submit}>
      {children}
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

/** Asks how many chips to bring to a table, of those that it allows and the wallet can cover. */
export function BuyIn(props: Props) {
  return (
    <Covering needed={props.range.min}>
      {(balance) => <Form {...props} balance={balance} />}
    </Covering>
  );
}

/** Asks before a stake is put up. `stake` is undefined where the page does not know it. */
export function Stake(props: {
  stake: number | undefined;
  onSubmit(event: Event): void;
  children: ComponentChildren;
}) {
  const { stake, onSubmit, children } = props;
  const terms = stake
    ? `Each player puts up ${chipsText(stake)} chips, and the winner takes them all.`
    : "This game is played for chips, so sitting down may take some of yours.";
  return (
    <Covering needed={stake ?? 0}>
      {(balance) => (
        <form class="stack" onSubmit={onSubmit}>
          {children}
          <p>{terms}</p>
          <p class="muted">{holds(balance)}.</p>
          <button type="submit" class="button primary">
            {stake ? `Sit down for ${chipsText(stake)}` : "Sit down"}
          </button>
        </form>
      )}
    </Covering>
  );
}
