import type { PlayerOf } from "facedown";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Bazaar } from "../../../schema/bazaar.ts";
import { Dialog } from "../../design/dialog.tsx";
import type { TableProps } from "../../page.ts";
import { counted, namesOf } from "../../pieces/words.ts";
import { DealDialog } from "./deal.tsx";
import { Swap } from "./goods.tsx";
import { describe, goodsText } from "./words.ts";

type Table = TableProps<Bazaar>;
type Merchant = PlayerOf<Bazaar>;

function statusOf({ state, seat, turn, event }: Table): string | undefined {
  if (event) return describe(event, namesOf(state.seats));
  const { name, give, want } = state.seats[state.active] as Merchant;
  const own = seat === state.active;
  if (state.phase === "haggle") {
    const deal = `${goodsText(give)} for ${goodsText(want)}`;
    return own ? `You offer ${deal}. Wait for the answers.` : `${name} offers ${deal}.`;
  }
  if (state.phase === "settle") return turn ? "Whose offer will you take?" : `${name} is choosing.`;
  return turn ? `Your turn, with ${counted(state.proposals, "proposal")} left.` : `${name}'s turn.`;
}

function Button(props: { primary?: boolean; onClick(): unknown; children: ComponentChildren }) {
  return (
    <button
      type="button"
      class={props.primary ? "button primary" : "button"}
      onClick={props.onClick}
    >
      {props.children}
    </button>
  );
}

/** What is going on, and the controls of the viewer's turn. Give it the turn's id as its key. */
export function Prompt(table: Table) {
  const { state, seat, turn, move } = table;
  const [dialog, setDialog] = useState<"propose" | "counter" | "steal">();
  const close = () => setDialog(undefined);
  const me = state.seats[seat ?? -1];
  const named = (name: string) => turn?.offers.filter((offer) => offer.name === name) ?? [];
  const offers = (name: string) => named(name).length > 0;
  const targets = (name: string) => {
    const choice = named(name)[0]?.args.seat;
    return state.seats.filter((other) => choice?.kind === "one" && choice.of.includes(other.seat));
  };
  return (
    <>
      <section
        class={turn ? "bazaar-prompt yours" : "bazaar-prompt"}
        aria-label="Moves"
        data-in-view
      >
        <p aria-live="polite">{statusOf(table)}</p>
        <div class="row">
          {offers("propose") && (
            <Button primary onClick={() => setDialog("propose")}>
              Propose
            </Button>
          )}
          {offers("steal") && <Button onClick={() => setDialog("steal")}>Steal</Button>}
          {offers("done") && (
            <Button primary={!offers("propose")} onClick={() => move("done")}>
              End turn
            </Button>
          )}
          {offers("accept") && (
            <Button primary onClick={() => move("accept")}>
              Accept
            </Button>
          )}
          {offers("counter") && <Button onClick={() => setDialog("counter")}>Counter</Button>}
          {offers("decline") && <Button onClick={() => move("decline")}>Decline</Button>}
          {targets("trade").map((other) => (
            <Button key={other.seat} primary onClick={() => move("trade", { seat: other.seat })}>
              <span class="bazaar-bid">
                <span class="bazaar-bidder">
                  <bdi>{other.name}</bdi> gives
                </span>
                <Swap {...other} />
              </span>
            </Button>
          ))}
          {offers("withdraw") && <Button onClick={() => move("withdraw")}>No deal</Button>}
        </div>
      </section>
      {me && (dialog === "propose" || dialog === "counter") && (
        <DealDialog
          title={dialog === "propose" ? "Propose a trade" : "Make a counter-offer"}
          offers={named(dialog)}
          goods={me.goods}
          goal={me.goal}
          onSend={(deal) => move(dialog, deal)}
          onClose={close}
        />
      )}
      {dialog === "steal" && (
        <Dialog title="Steal from whom?" onClose={close}>
          <div class="stack">
            <p class="muted">You get one good at random, and can do this once in the match.</p>
            {targets("steal").map((other) => (
              <Button key={other.seat} onClick={() => move("steal", { seat: other.seat })}>
                <bdi>{other.name}</bdi> ({counted(other.count, "good")})
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
