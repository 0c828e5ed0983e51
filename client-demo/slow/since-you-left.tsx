import { useEffect, useState } from "preact/hooks";
import { linesOf } from "../match/lines.ts";
import type { Live, Told } from "../match/live.ts";
import { Feed } from "../match/log.tsx";
import { memorize, memoryOf } from "../match/memory.ts";
import type { Frame } from "../page.ts";
import { linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import "./slow.css";

/** What has happened in a match since this browser last showed it. */
export function SinceYouLeft({ live, frame }: { live: Live; frame: Frame }) {
  const { game, id } = live.session;
  const { step } = frame.after;
  const [missed, setMissed] = useState(() => {
    const { seen } = memoryOf(id);
    return seen !== undefined && seen < live.joinedAt ? { from: seen, frame } : undefined;
  });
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
  return (
    <section class="panel since-you-left" aria-label="Since you left">
      <h2>Since you left</h2>
      <Feed label="What you missed">
        {lines.length === 0 && <p>Play has moved on.</p>}
        {lines.map(({ key, text }) => (
          <p key={key}>{text}</p>
        ))}
      </Feed>
      <div class="row">
        <button type="button" class="button" onClick={() => setMissed(undefined)}>
          Got it
        </button>
        <a class="button quiet" href={`${linkTo("replay", game, id)}/${missed.from}`}>
          Replay from there
        </a>
      </div>
    </section>
  );
}
