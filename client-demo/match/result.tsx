import { isRefusal } from "facedown";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { attempt } from "../design/toasts.tsx";
import type { Frame } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import { OnFromRated, RatingChangeNote } from "../ratings/after-match.tsx";
import { linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import { useSignal } from "../shell/signal.ts";
import { entriesAt } from "../wallet/ledger.ts";
import { takingsText } from "../wallet/wording.ts";
import { headline } from "./headline.ts";
import { type Consent, type Live, showMatch } from "./live.ts";
import { botsStandIn, lastOwn } from "./notices.tsx";
import { useTakeSeat } from "./take-seat.tsx";

const ENDINGS: Record<string, string> = {
  resigned: "By resignation.",
  forfeited: "By forfeit, as a player stayed away.",
  abandoned: "Nobody played for too long.",
};

/** How the match came out, and what to do next. */
export function Result({ live, frame }: { live: Live; frame: Frame }) {
  const { session } = live;
  const offered = useSignal(live.rematch);
  const [busy, setBusy] = useState(false);
  const ref = useRef<HTMLElement>(null);
  // The control that had the focus has gone with the last turn.
  useEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus();
  }, []);

  const { value: entries = [] } = useLoaded(
    async () => (live.info.usesBank ? entriesAt(session.id) : []),
    [],
  );
  const seat = useTakeSeat(live, session.terms);

  async function playAgain(consent: Consent) {
    setBusy(true);
    await attempt(async () => {
      const next = await session.rematch();
      if (isRefusal(next)) throw next;
      await showMatch(live, await client.join(live.page.spec ?? session.game, next.id, consent));
    });
    setBusy(false);
  }

  const { seats } = frame.after;
  const { rated } = session.terms;
  const asker = offered && offered.seat !== frame.seat && namesOf(seats)[offered.seat];
  const alone = seats.filter(({ status }) => status !== "empty").length === 1;
  const stoodIn =
    botsStandIn(live) &&
    lastOwn(live, frame, "away") &&
    !lastOwn(live, frame, "resigned", "forfeited");
  const notes = [
    ENDINGS[frame.after.ending],
    takingsText(entries),
    stoodIn && "A bot played your seat while you were away.",
    asker && `${asker} wants a rematch.`,
  ];
  return (
    <>
      <section ref={ref} class="result" aria-label="Result" tabIndex={-1}>
        <div role="status">
          <h2>{live.page.headline?.(frame.after) ?? headline(frame)}</h2>
          <p>{notes.filter(Boolean).join(" ")}</p>
          {rated && frame.seat !== null && <RatingChangeNote session={session} />}
        </div>
        <div class="row">
          {rated && <OnFromRated session={session} />}
          {frame.seat !== null && !rated && (
            <button
              type="button"
              class="button primary"
              disabled={busy}
              onClick={() => seat.ask(playAgain)}
            >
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
      {seat.dialog}
    </>
  );
}
