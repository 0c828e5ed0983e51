import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { attempt } from "../design/toasts.tsx";
import type { Frame } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import { linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";
import { useSignal } from "../shell/signal.ts";
import { type Live, showMatch } from "./live.ts";

const ENDINGS: Record<string, string> = {
  resigned: "By resignation.",
  abandoned: "Nobody played for too long.",
};

function headline({ after: { winners, seats, ending }, seat }: Frame): string {
  if (seat !== null && winners.includes(seat)) return "You win!";
  if (winners.length === 0) {
    return ending === "abandoned" || seats.length === 1 ? "The match is over" : "A draw";
  }
  const names = winners.map((winner) => namesOf(seats)[winner]);
  return `${names.join(" and ")} ${names.length === 1 ? "wins" : "win"}`;
}

/** How the match came out, and what to do next. */
export function Result({ live, frame }: { live: Live; frame: Frame }) {
  const { session } = live;
  const offered = useSignal(live.rematch.offer);
  const [busy, setBusy] = useState(false);
  const ref = useRef<HTMLElement>(null);
  // The control that had the focus has gone with the last turn.
  useEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus();
  }, []);

  async function playAgain() {
    setBusy(true);
    await attempt(async () => {
      const id = await live.rematch.ask();
      // Until somebody sits down in it, the new match has no address to go to.
      await showMatch(live, await client.join(live.page.spec ?? session.game, id));
    });
    setBusy(false);
  }

  const { seats } = frame.after;
  const asker = offered && offered.seat !== frame.seat && namesOf(seats)[offered.seat];
  const alone = seats.filter(({ status }) => status !== "empty").length === 1;
  return (
    <section ref={ref} class="result" aria-label="Result" tabIndex={-1}>
      <div role="status">
        <h2>{live.page.headline?.(frame.after) ?? headline(frame)}</h2>
        <p>{asker ? `${asker} wants a rematch.` : ENDINGS[frame.after.ending]}</p>
      </div>
      <div class="row">
        {frame.seat !== null && (
          <button type="button" class="button primary" disabled={busy} onClick={playAgain}>
            <Icon name="again" />
            {asker ? "Accept rematch" : alone ? "Play again" : "Rematch"}
          </button>
        )}
        <a class="button" href={linkTo("replay", session.game, session.id)}>
          Replay
        </a>
        <a class="button" href="#/">
          All games
        </a>
      </div>
    </section>
  );
}
