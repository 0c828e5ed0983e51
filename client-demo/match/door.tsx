import { useEffect, useState } from "preact/hooks";
import { toast } from "../design/toasts.tsx";
import { linkTo } from "../shell/address.ts";
import { BuyIn, Stake } from "../wallet/buy-in.tsx";
import { type Live, stakeOf } from "./live.ts";

/**
 * For someone who came to play and has no seat: asks for the chips that one takes, or says that
 * there is none. They watch meanwhile.
 */
export function Door({ live, onChoose }: { live: Live; onChoose(chips: number): void }) {
  const { page, session } = live;
  const { seat, state, terms, game, id } = session;
  const [outside] = useState(seat === null && !state.over);
  const [free] = useState(state.seats.some(({ status }) => status === "empty"));
  useEffect(() => {
    if (outside && !free) toast("Every seat is taken, so you are watching.");
  }, []);
  if (!outside || !free) return null;

  const onClose = () => location.replace(linkTo("watch", game, id));
  if (page.buyIn) {
    const range = page.buyIn(terms.rules);
    return <BuyIn title="Take a seat" verb="Sit down with" {...{ range, onChoose, onClose }} />;
  }
  const stake = stakeOf(live, terms);
  return stake === 0 ? null : (
    <Stake {...{ stake, onClose }} onAgree={() => onChoose(stake ?? 0)} />
  );
}
