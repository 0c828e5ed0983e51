import type { Move, Offer } from "facedown";
import { useState } from "preact/hooks";
import { choicesOf, couldFit, type Draft, grouped, isComplete } from "../pieces/filling.ts";
import type { Captions } from "./captions.ts";
import { ChoiceControl, firstValue } from "./choices.tsx";

interface Props {
  offers: Offer[];
  captions: Captions;
  send(move: Move): Promise<unknown>;
}

/** A move of several arguments that would take more buttons than this gets a form. */
const MAX_BUTTONS = 8;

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

function takesForm(group: Offer[]): boolean {
  const clicks = group.map(clicksOf);
  const several = group.length > 1 && choicesOf(group).length > 1;
  return clicks.includes(undefined) || (several && clicks.flat().length > MAX_BUTTONS);
}

/** One form for a group of offers. */
function OfferForm({ offers, title, captions, send }: Props & { title: string }) {
  const { name } = offers[0] as Offer;
  const choices = choicesOf(offers);
  const blank = Object.fromEntries(choices.map(([arg, choice]) => [arg, firstValue(choice)]));
  const [args, setArgs] = useState<Draft>(blank);
  /** A pick that does not go with the other arguments starts them afresh. */
  const change = (made: Draft) =>
    setArgs({ ...(couldFit(offers, { ...args, ...made }) ? args : blank), ...made });
  function submit(event: Event) {
    event.preventDefault();
    void send({ name, args: args as Move["args"] });
  }
  return (
    <form class="generic-offer" aria-label={title} onSubmit={submit}>
      <h3>{title}</h3>
      {choices.map(([arg, choice]) => (
        <ChoiceControl
          key={arg}
          {...{ arg, choice }}
          label={captions.label}
          value={args[arg]}
          allows={(value) => couldFit(offers, { ...args, [arg]: value })}
          onChange={(value) => change({ [arg]: value })}
        />
      ))}
      <button type="submit" class="button primary" disabled={!isComplete(offers, args)}>
        {captions.title(name)}
      </button>
    </form>
  );
}

/** Controls for some offers: buttons where one click will do, and a form for each of the rest. */
export function Offers({ offers, captions, send }: Props) {
  const [busy, setBusy] = useState(false);
  async function sendOnce(move: Move) {
    setBusy(true);
    await send(move);
    setBusy(false);
  }
  const forms = grouped(offers).filter(takesForm);
  const simple = offers.filter((offer) => !forms.some((group) => group.includes(offer)));
  const clicks = new Map(
    simple.flatMap((offer) => clicksOf(offer) ?? []).map((move) => [JSON.stringify(move), move]),
  );
  return (
    <fieldset class="generic-offers" disabled={busy}>
      {clicks.size > 0 && (
        <div class="row">
          {[...clicks].map(([key, move]) => (
            <button key={key} type="button" class="button primary" onClick={() => sendOnce(move)}>
              {captions.move(move)}
            </button>
          ))}
        </div>
      )}
      {forms.map((group) => {
        const { name } = group[0] as Offer;
        const alike = forms.filter(([first]) => first?.name === name);
        const which =
          alike.length > 1 ? `, way ${alike.indexOf(group) + 1} of ${alike.length}` : "";
        const title = captions.title(name) + which;
        return (
          <OfferForm
            key={title + JSON.stringify(group)}
            {...{ offers: group, title, captions }}
            send={sendOnce}
          />
        );
      })}
    </fieldset>
  );
}
