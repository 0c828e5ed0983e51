import { useState } from "preact/hooks";
import { linkTo } from "../shell/address.ts";
import type { Consent, Live } from "./live.ts";
import { TakeSeat } from "./take-seat.tsx";

/** For someone who came to play and has no seat yet: asks what it takes. They watch meanwhile. */
export function Door({ live, onAgree }: { live: Live; onAgree(consent: Consent): void }) {
  const { seat, state, terms, game, id } = live.session;
  const [outside] = useState(seat === null && !state.over && !live.turnedAway);
  const onClose = () => location.replace(linkTo("watch", game, id));
  return outside ? <TakeSeat listed={live} {...{ terms, onAgree, onClose }} /> : null;
}
