import { isRefusal } from "facedown";
import { useEffect, useRef, useState } from "preact/hooks";
import { buyInRange, type Holdem } from "../../../schema/holdem.ts";
import { Dialog } from "../../design/dialog.tsx";
import { toast } from "../../design/toasts.tsx";
import type { TableProps } from "../../page.ts";
import { chipsText, rangeOf } from "../../pieces/amount.tsx";
import { go } from "../../shell/address.ts";
import { BuyIn } from "../../wallet/buy-in.tsx";
import { Histories } from "./histories.tsx";

/** What can be done between turns: sitting out, adding chips, hand histories and leaving. */
export function Tools({ table, id }: { table: TableProps<Holdem>; id: string }) {
  const { state, seat, actions, act, terms } = table;
  const [open, setOpen] = useState<"topUp" | "histories" | "leave">();
  const close = () => setOpen(undefined);
  const offer = (wanted: string) => actions.find(({ name }) => name === wanted);
  const own = seat === null ? undefined : state.seats[seat];
  const inHand = own?.status === "playing";
  const room = rangeOf(offer("topUp")?.args.amount);

  // Someone who leaves stays until they are paid, as only a connected player gets a receipt.
  const wasSeated = useRef(seat !== null);
  useEffect(() => {
    if (wasSeated.current && seat === null && !state.over) go("#/wallet");
  }, [seat]);

  async function topUp(amount: number) {
    if (isRefusal(await act("topUp", { amount }))) return;
    close();
    if (inHand) toast(`${chipsText(amount)} chips join your stack when this hand ends.`);
  }
  function leave() {
    close();
    void act("leave");
  }

  const button = (label: string, onClick: () => void, look = "quiet", disabled = false) => (
    <button type="button" class={`button ${look}`} disabled={disabled} onClick={onClick}>
      {label}
    </button>
  );
  const back = offer("sitIn");
  const broke = own?.status === "away" && own.chips === 0;
  return (
    <div class="holdem-tools">
      {back
        ? button("Sit back in", () => act("sitIn"), "primary")
        : offer("sitOut") && button("Sit out", () => act("sitOut"))}
      {offer("leave") &&
        button("Add chips", () => setOpen("topUp"), broke ? "primary" : "quiet", !room)}
      {button("Histories", () => setOpen("histories"))}
      {offer("leave") && button("Leave", () => setOpen("leave"))}
      {open === "topUp" && room && (
        <Dialog title="Add chips" onClose={close}>
          <BuyIn
            verb="Add"
            range={{ ...room, default: broke ? buyInRange(terms.rules).default : room.max }}
            onChoose={topUp}
          />
        </Dialog>
      )}
      {open === "histories" && <Histories id={id} onClose={close} />}
      {open === "leave" && (
        <Dialog title="Leave the table?" onClose={close}>
          <div class="stack">
            <p>
              {inHand
                ? "You check or fold for the rest of this hand. When it ends, your stack goes back to your wallet."
                : `Your ${chipsText(own?.chips ?? 0)} chips go back to your wallet.`}
            </p>
            <div class="row">
              {button("Cash out", leave, "primary")}
              {button("Stay", close, "")}
            </div>
          </div>
        </Dialog>
      )}
    </div>
  );
}
