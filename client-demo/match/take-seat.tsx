import type { Terms } from "facedown";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { attempt } from "../design/toasts.tsx";
import { clockText } from "../lobby/wording.ts";
import { NameField } from "../shell/bar.tsx";
import { introduce, isStranger, me, rename } from "../shell/identity.ts";
import type { Covered } from "../shell/pages.ts";
import { BuyIn, Stake } from "../wallet/buy-in.tsx";
import { takesChips } from "../wallet/price.ts";
import type { Consent } from "./live.ts";

interface Props {
  listed: Covered;
  /** A match that is yet to be found has rules, but no clock so far. */
  terms: Pick<Terms, "rules"> & Partial<Terms>;
  onAgree(consent: Consent): unknown;
  onClose(): void;
}

/** Asks before a seat is taken: for a newcomer's name, and for the chips that it costs. */
export function TakeSeat({ listed, terms, onAgree, onClose }: Props) {
  const { page } = listed;
  const { rules } = terms;
  const [name, setName] = useState(isStranger() ? me.value?.name : undefined);
  const [busy, setBusy] = useState(false);
  async function agree(consent: Consent) {
    setBusy(true);
    await attempt(async () => {
      if (name !== undefined && name !== me.value?.name) await rename(name);
      introduce();
      await onAgree(consent);
    });
    setBusy(false);
  }
  function sit(event: Event) {
    event.preventDefault();
    void agree({});
  }

  const notes = [page.stakesText?.(rules), listed.info.turnBased && clockText(terms, page)];
  const said = notes.filter(Boolean).join(" · ");
  const fields = (
    <>
      {said && <p class="seat-terms">{said}</p>}
      {terms.turnSeconds === 0 && page.stillTimed && <p class="muted">{page.stillTimed}</p>}
      {name !== undefined && <NameField draft={name} onDraft={setName} />}
    </>
  );
  return (
    <Dialog title="Take a seat" onClose={onClose}>
      <fieldset disabled={busy}>
        {page.buyIn ? (
          <BuyIn
            verb="Sit down with"
            range={page.buyIn(rules)}
            onChoose={(buyIn) => agree({ buyIn })}
          >
            {fields}
          </BuyIn>
        ) : takesChips(listed, rules) ? (
          <Stake stake={page.stake?.(rules)} onSubmit={sit}>
            {fields}
          </Stake>
        ) : (
          <form class="stack" onSubmit={sit}>
            {fields}
            <button type="submit" class="button primary">
              Sit down
            </button>
          </form>
        )}
      </fieldset>
    </Dialog>
  );
}

/**
 * For a button that takes a seat. `ask` goes straight on where the seat is free of charge, and
 * otherwise opens `dialog`, which the caller draws.
 */
export function useTakeSeat(listed: Covered, terms: Props["terms"]) {
  const [asking, setAsking] = useState<{ onAgree: Props["onAgree"] }>();
  const onClose = () => setAsking(undefined);
  return {
    ask: (onAgree: Props["onAgree"]) =>
      takesChips(listed, terms.rules) ? setAsking({ onAgree }) : onAgree({}),
    dialog: asking && <TakeSeat {...{ listed, terms, onClose }} onAgree={asking.onAgree} />,
  };
}
