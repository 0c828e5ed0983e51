import { isRefusal, type Offer } from "facedown";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Holdem } from "../../../schema/holdem.ts";
import type { TableProps } from "../../page.ts";
import { Amount, chipsText, rangeOf, within } from "../../pieces/amount.tsx";
import type { Sitter } from "./advance.ts";
import { raiseSizes } from "./sizes.ts";

type Plain = "postBlind" | "fold" | "check" | "call" | "muck" | "show";

interface Props {
  table: TableProps<Holdem>;
  player: Sitter;
  offers: Offer[];
  /** Whether a blind is posted without asking. */
  autoPost: boolean;
}

/** The controls for one turn. Key it by the turn, as it holds the amount. */
export function Choices({ table: { state, move }, player, offers, autoPost }: Props) {
  const offer = (wanted: string) => offers.find(({ name }) => name === wanted);
  const range = rangeOf(offer("raise")?.args.to);
  const [draft, setDraft] = useState(String(range?.min));
  const [sent, setSent] = useState(false);
  const ref = useRef<HTMLFormElement>(null);

  async function send(answer: ReturnType<typeof move>) {
    setSent(true);
    if (isRefusal(await answer)) setSent(false);
  }
  useEffect(() => {
    if (autoPost && !sent && offer("postBlind")) void send(move("postBlind"));
  }, [autoPost]);
  // The form takes the focus, not a button, so that a stray key never costs chips.
  useEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus({ preventScroll: true });
  }, []);

  const to = range && within(draft, range);
  function raise(event: Event) {
    event.preventDefault();
    if (to !== undefined) void send(move("raise", { to }));
  }

  const price = `${chipsText(player.owes)}${player.owes === player.chips ? ", all in" : ""}`;
  const blind = player.seat === state.bigBlindSeat ? "big" : "small";
  const verb = state.seats.some(({ bet }) => bet > 0) ? "Raise to" : "Bet";
  const button = (name: Plain, label: string, look = "") =>
    offer(name) && (
      <button type="button" class={`button ${look}`} onClick={() => send(move(name))}>
        {label}
      </button>
    );
  return (
    <form
      ref={ref}
      class="holdem-choices"
      aria-label="Your turn"
      tabIndex={-1}
      data-in-view
      onSubmit={raise}
    >
      <fieldset disabled={sent}>
        {range && range.min < range.max && (
          <Amount
            label={verb}
            range={range}
            presets={raiseSizes(range, state.pot, player)}
            draft={draft}
            onDraft={setDraft}
          />
        )}
        <div class="holdem-answers">
          {button("postBlind", `Post the ${blind} blind, ${price}`, "primary")}
          {button("fold", "Fold", "danger")}
          {button("check", "Check")}
          {button("call", `Call ${price}`)}
          {button("muck", "Muck", "danger")}
          {button("show", "Show", "primary")}
          {range && (
            <button type="submit" class="button primary">
              {to === range.max ? "All in for" : verb} {to === undefined ? "…" : chipsText(to)}
            </button>
          )}
        </div>
      </fieldset>
    </form>
  );
}
