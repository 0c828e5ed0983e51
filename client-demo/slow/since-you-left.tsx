import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { linesOf } from "../match/lines.ts";
import type { Live, Told } from "../match/live.ts";
import { Feed } from "../match/log.tsx";
import { memorize, memoryOf } from "../match/memory.ts";
import type { Frame } from "../page.ts";
import { linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import "./slow.css";

/** More would take the room that a turn needs on a phone, so the rest is in a dialog. */
const SHOWN_LINES = 2;

/** What has happened in a match since this browser last showed it. */
export function SinceYouLeft({ live, frame }: { live: Live; frame: Frame }) {
  const { game, id } = live.session;
  const { step } = frame.after;
  const [missed, setMissed] = useState(() => {
    const { seen } = memoryOf(id);
    return seen !== undefined && seen < live.joinedAt ? { from: seen, frame } : undefined;
  });
  const [reading, setReading] = useState(false);
  useEffect(() => {
    const note = () => document.hidden || memorize(id, { seen: step });
    note();
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, [step]);
  const { value: steps } = useLoaded(
    async () => missed && client.get<Told[]>(`/games/${game}/${id}/events?after=${missed.from}`),
    [],
  );
  if (!missed || !steps) return null;

  const lines = linesOf(live, steps, missed.frame);
  const paragraphs = lines.map(({ key, text }) => <p key={key}>{text}</p>);
  const isLong = lines.length > SHOWN_LINES;
  const replay = (
    <a class="button" href={`${linkTo("replay", game, id)}/${missed.from}`}>
      Replay from there
    </a>
  );
  return (
    <>
      <section class="panel since-you-left" aria-label="Since you left">
        <h2>Since you left</h2>
        <Feed label="What you missed">
          {lines.length === 0 ? <p>Play has moved on.</p> : paragraphs.slice(-SHOWN_LINES)}
        </Feed>
        <div class="row">
          {isLong ? (
            <button type="button" class="button" onClick={() => setReading(true)}>
              Read all {lines.length}
            </button>
          ) : (
            replay
          )}
          <button type="button" class="button" onClick={() => setMissed(undefined)}>
            Got it
          </button>
        </div>
      </section>
      {reading && (
        <Dialog wide title="Since you left" onClose={() => setReading(false)}>
          <div class="stack all-missed">
            {replay}
            {paragraphs}
          </div>
        </Dialog>
      )}
    </>
  );
}
