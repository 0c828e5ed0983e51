import type { Terms } from "facedown";
import type { Ticket } from "facedown/client";
import { useEffect, useState } from "preact/hooks";
import { attempt } from "../design/toasts.tsx";
import { clockText } from "../lobby/wording.ts";
import { useTakeSeat } from "../match/take-seat.tsx";
import { client } from "../shell/identity.ts";
import type { Covered } from "../shell/pages.ts";
import { takeKeptSeat } from "./kept-seat.ts";

const focus = (button: HTMLElement | null) => button?.focus();

/** Stays in a game's queue until a match is found, and shows it. Gives a way to leave the queue. */
function seek(game: string, onEnd: () => void): () => void {
  const { http } = client.colyseus;
  const path = `/queues/${game}`;
  const entered = http.post(path);
  let wanted = true;
  let paired = false;
  void attempt(async () => {
    let ticket: Ticket = (await entered).data;
    while (wanted && ticket.status === "waiting") ticket = await client.get(`${path}?wait=25`);
    paired = ticket.match !== null;
    if (wanted && ticket.match) await takeKeptSeat(game, ticket.match);
  }).then(() => wanted && onEnd());
  return () => {
    wanted = false;
    // If this fails, the ticket lapses by itself.
    if (!paired) entered.then(() => http.delete(path)).catch(() => {});
  };
}

interface Props {
  listed: Covered;
  terms: Terms;
}

function Start({ listed, terms, onStart }: Props & { onStart(): void }) {
  const seat = useTakeSeat(listed, terms);
  return (
    <>
      <button type="button" class="button primary" onClick={() => seat.ask(onStart)}>
        Find a rated match
      </button>
      {seat.dialog}
    </>
  );
}

/** Finds a rated match, until that is cancelled or the screen is left. */
export function Seek({ listed, terms }: Props) {
  const { id } = listed.info;
  const [seeking, setSeeking] = useState(false);
  const stop = () => setSeeking(false);
  useEffect(() => (seeking ? seek(id, stop) : undefined), [seeking, id]);
  return (
    <div class="row">
      {seeking ? (
        <button type="button" class="button" ref={focus} onClick={stop}>
          Stop looking
        </button>
      ) : (
        <Start {...{ listed, terms }} onStart={() => setSeeking(true)} />
      )}
      <p role="status" class="muted">
        {seeking ? "Looking for a player of your strength…" : clockText(terms, listed.page)}
      </p>
    </div>
  );
}
