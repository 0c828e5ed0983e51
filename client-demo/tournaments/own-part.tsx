import type { Tournament } from "facedown/client";
import { useEffect, useState } from "preact/hooks";
import { attempt } from "../design/toasts.tsx";
import { useTakeSeat } from "../match/take-seat.tsx";
import { chipsText } from "../pieces/amount.tsx";
import { takeKeptSeat } from "../ratings/kept-seat.ts";
import { client } from "../shell/identity.ts";
import type { Covered } from "../shell/pages.ts";
import { pollNow } from "../shell/polling.ts";
import { takesChips } from "../wallet/price.ts";
import { ownText } from "./wording.ts";

/** The matches that this tab has opened by itself. Coming back from one must not open it again. */
const opened = new Set<string>();

/** The match that this guest should be playing now. */
export function ownMatch({ status, standings, pairings }: Tournament): string | undefined {
  const player = standings.find(({ you }) => you)?.player;
  const open = pairings.find((it) => !it.outcome && [it.first, it.second].includes(player ?? 0));
  return (status === "playing" && open?.match) || undefined;
}

/** What this guest can do in a tournament: enter it, withdraw, or play their match. */
export function OwnPart({ tournament, listed }: { tournament: Tournament; listed: Covered }) {
  const { id, game, status, format, fee, players, maxPlayers, terms, standings } = tournament;
  const own = standings.find(({ you }) => you);
  const match = ownMatch(tournament);
  const [busy, setBusy] = useState(false);
  const seat = useTakeSeat(listed, terms);
  async function run(work: () => Promise<unknown>) {
    setBusy(true);
    await attempt(work);
    pollNow();
    setBusy(false);
  }
  const path = `/tournaments/${id}/entry`;
  const enter = () => run(() => client.colyseus.http.post(path));
  const leave = () => run(() => client.colyseus.http.delete(path));
  const play = () => run(async () => match && takeKeptSeat(game, match));
  // A match that takes a stake is never joined unasked.
  useEffect(() => {
    if (!match || opened.has(match) || takesChips(listed, terms.rules)) return;
    opened.add(match);
    void play();
  }, [match]);

  const button = (label: string, onClick: () => unknown, kind = "button primary") => (
    <button key={label} type="button" class={kind} onClick={onClick}>
      {label}
    </button>
  );
  const mayEnter = status === "open" && !own && players < maxPlayers;
  const mayReturn = status === "playing" && format === "swiss" && own?.status === "withdrawn";
  const mayLeave = (status === "open" || status === "playing") && own?.status === "in" && !match;
  return (
    <>
      <fieldset class="row" disabled={busy} aria-label="Your part">
        <p role="status">{match ? "Your match is ready." : ownText(tournament, own)}</p>
        {match && button("Play your match", () => seat.ask(play))}
        {mayEnter && button(fee > 0 ? `Enter for ${chipsText(fee)} chips` : "Enter", enter)}
        {mayReturn && button("Return", enter)}
        {mayLeave && button("Withdraw", leave, "button")}
      </fieldset>
      {seat.dialog}
    </>
  );
}
