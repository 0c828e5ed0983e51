import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { attempt } from "../design/toasts.tsx";
import type { Frame } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import { OnFromRated, RatingChangeNote } from "../ratings/after-match.tsx";
import { linkTo } from "../shell/address.ts";
import { useLoaded } from "../shell/loading.tsx";
import { useSignal } from "../shell/signal.ts";
import { entriesAt } from "../wallet/ledger.ts";
import { takingsText } from "../wallet/wording.ts";
import { headline } from "./headline.ts";
import type { Consent, Live } from "./live.ts";
import { botsStandIn, lastOwn } from "./notices.tsx";
import { playAgain, useBegunRematch } from "./rematch.tsx";
import { useTakeSeat } from "./take-seat.tsx";

const ENDINGS: Record<string, string> = {
  resigned: "By resignation.",
  forfeited: "By forfeit.",
  cancelled: "It was cancelled before it began.",
  abandoned: "No move was made for too long.",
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

  const begun = useBegunRematch(live, offered);

  async function rematch(consent: Consent) {
    setBusy(true);
    await attempt(() => playAgain(live, consent));
    setBusy(false);
  }

  const { seats, ending, round } = frame.after;
  const { rated } = session.terms;
  const asker = offered && offered.seat !== frame.seat && namesOf(seats)[offered.seat];
  const alone = seats.filter(({ status }) => status !== "empty").length === 1;
  const gaveUp = ["resigned", "forfeited"].find((type) => lastOwn(live, frame, type));
  const stoodIn = botsStandIn(live) && lastOwn(live, frame, "away") && !gaveUp;
  const unstarted = rated ? "Not everyone sat down in time." : "It did not start in time.";
  const notes = [
    round === 0 && ending === "abandoned" ? unstarted : ENDINGS[ending],
    // The bot that played their seat to the end may have the best score on the table.
    gaveUp && !ENDINGS[ending] && `You ${gaveUp}, so you could not win.`,
    takingsText(entries),
    stoodIn && "A bot played your seat while you were away.",
    asker && `${asker} wants a rematch.`,
  ];
  return (
    <>
      <section ref={ref} class="result" aria-label="Result" tabIndex={-1}>
        <div role="status">
          <h2>{live.page.headline?.(frame.after, frame.seat) ?? headline(frame)}</h2>
          <p>{notes.filter(Boolean).join(" ")}</p>
          {rated && frame.seat !== null && <RatingChangeNote session={session} />}
        </div>
        <div class="row">
          {rated && <OnFromRated session={session} />}
          {begun && (
            <a class="button primary" href={begun}>
              Go to the rematch
            </a>
          )}
          {frame.seat !== null && round > 0 && !begun && !rated && (
            <button
              type="button"
              class="button primary"
              disabled={busy}
              onClick={() => seat.ask(rematch)}
            >
              <Icon name="again" />
              {asker ? "Accept rematch" : alone ? "Play again" : "Rematch"}
            </button>
          )}
          {round > 0 && (
            <a class="button" href={linkTo("replay", session.game, session.id)}>
              Replay
            </a>
          )}
          <a class="button" href="#/">
            All games
          </a>
        </div>
      </section>
      {seat.dialog}
    </>
  );
}
