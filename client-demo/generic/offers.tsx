import type { Move, Offer } from "facedown";
import { useState } from "preact/hooks";
import { ChoiceControl, type Filled, firstValue, isFilled, type Label } from "./choices.tsx";
import { titleOf } from "./words.ts";

interface Props {
  offers: Offer[];
  label: Label;
  send(move: Move): Promise<unknown>;
}

/** Every way to fill in an offer, if that takes one click: it has one real choice at most. */
function clicksOf({ name, args }: Offer): Move[] | undefined {
  let moves: Move[] = [{ name, args: {} }];
  for (const [arg, choice] of Object.entries(args)) {
    if (choice.kind !== "one" || (choice.of.length > 1 && moves.length > 1)) return undefined;
    moves = moves.flatMap((move) =>
      choice.of.map((value) => ({ name, args: { ...move.args, [arg]: value } })),
    );
  }
  return moves;
}

function captionOf({ name, args }: Move, label: Label): string {
  const entries = Object.entries(args);
  const parts = entries.map(([arg, value]) =>
    entries.length > 1 ? `${titleOf(arg).toLowerCase()} ${label(arg, value)}` : label(arg, value),
  );
  return `${titleOf(name)} ${parts.join(", ")}`.trim();
}

function OfferForm({
  offer,
  title,
  label,
  send,
}: Omit<Props, "offers"> & { offer: Offer; title: string }) {
  const choices = Object.entries(offer.args);
  const [args, setArgs] = useState<Record<string, Filled | undefined>>(() =>
    Object.fromEntries(choices.map(([arg, choice]) => [arg, firstValue(choice)])),
  );
  function submit(event: Event) {
    event.preventDefault();
    void send({ name: offer.name, args: args as Move["args"] });
  }
  return (
    <form class="generic-offer" aria-label={title} onSubmit={submit}>
      <h3>{title}</h3>
      {choices.map(([arg, choice]) => (
        <ChoiceControl
          key={arg}
          {...{ arg, choice, label }}
          value={args[arg]}
          onChange={(value) => setArgs({ ...args, [arg]: value })}
        />
      ))}
      <button
        type="submit"
        class="button primary"
        disabled={!choices.every(([arg, choice]) => isFilled(choice, args[arg]))}
      >
        {titleOf(offer.name)}
      </button>
    </form>
  );
}

/** Controls for some offers: buttons where one click will do, and a form for each of the rest. */
export function Offers({ offers, label, send }: Props) {
  const [busy, setBusy] = useState(false);
  async function sendOnce(move: Move) {
    setBusy(true);
    await send(move);
    setBusy(false);
  }
  const clicks = new Map(
    offers.flatMap((offer) => clicksOf(offer) ?? []).map((move) => [JSON.stringify(move), move]),
  );
  const forms = offers.filter((offer) => !clicksOf(offer));
  return (
    <fieldset class="generic-offers" disabled={busy}>
      {clicks.size > 0 && (
        <div class="row">
          {[...clicks].map(([key, move]) => (
            <button key={key} type="button" class="button primary" onClick={() => sendOnce(move)}>
              {captionOf(move, label)}
            </button>
          ))}
        </div>
      )}
      {forms.map((offer) => {
        const alike = forms.filter(({ name }) => name === offer.name);
        const which =
          alike.length > 1 ? `, way ${alike.indexOf(offer) + 1} of ${alike.length}` : "";
        const title = titleOf(offer.name) + which;
        return (
          <OfferForm
            key={title + JSON.stringify(offer)}
            {...{ offer, title, label }}
            send={sendOnce}
          />
        );
      })}
    </fieldset>
  );
}
