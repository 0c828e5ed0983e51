import type { EventOf, Spec } from "facedown";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Frame, GamePage } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import type { Told } from "./live.ts";

const MOST_LINES = 200;

/** What the framework's events mean in any game. */
function describeTableEvent(event: EventOf<Spec>, names: readonly string[]): string | undefined {
  const fields: { type: string; seat?: number; name?: string; amount?: number; round?: number } =
    event;
  const who = fields.name ?? names[fields.seat ?? -1];
  const sentences: Record<string, string> = {
    sat: `${who} sits down.`,
    left: `${who} leaves.`,
    timedOut: `${who} runs out of time.`,
    away: `${who} is away.`,
    back: `${who} is back.`,
    resigned: `${who} resigns.`,
    undone: `${who} takes a move back.`,
    toppedUp: `${who} adds ${fields.amount} chips.`,
    roundOver: `Round ${fields.round} is over.`,
    gameOver: "The match is over.",
  };
  return sentences[event.type];
}

function linesOf(page: GamePage, history: Told[], { after, event, played, seat }: Frame) {
  const names = namesOf(after.seats);
  return history
    .filter(({ step }) => step <= after.step)
    .flatMap(({ step, events }) =>
      (event && step === after.step ? played : events).map((told, at) => {
        // A seat may have changed hands since.
        if (told.type === "sat" && "name" in told) names[told.seat] = told.name;
        const text = page.describe(told, names, seat) ?? describeTableEvent(told, names);
        return { key: `${step}.${at}`, type: told.type, text };
      }),
    )
    .filter(({ text }) => text)
    .slice(-MOST_LINES);
}

/** A box that keeps its last line in view, unless the reader has scrolled up. */
export function Feed({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="feed" role="log" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

/** What has happened, up to the event that has the stage. */
export function Log({ page, history, frame }: { page: GamePage; history: Told[]; frame: Frame }) {
  const lines = useMemo(() => linesOf(page, history, frame), [page, history, frame.cue]);
  return (
    <section class="panel log">
      <h2>What happened</h2>
      <Feed label="Events">
        {lines.length === 0 && <p class="muted">Nothing yet.</p>}
        {lines.map(({ key, type, text }) => (
          <p key={key} data-type={type}>
            {text}
          </p>
        ))}
      </Feed>
    </section>
  );
}
