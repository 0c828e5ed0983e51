import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { attempt } from "../design/toasts.tsx";
import type { Frame } from "../page.ts";
import { client } from "../shell/identity.ts";
import type { Listed } from "../shell/pages.ts";
import { linesOf } from "./lines.ts";
import type { Told } from "./live.ts";

/** The log starts with this many steps, which is also how many the server sends at a time. */
const STEPS_A_PAGE = 200;

/** A box that keeps its last line in view, unless the reader has scrolled up. */
export function Feed({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="feed" role="log" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

interface Props {
  listed: Listed;
  id: string;
  history: Told[];
  frame: Frame;
}

/** What has happened, up to the event that has the stage. Older steps are read on request. */
export function Log({ listed, id, history, frame }: Props) {
  const [earlier, setEarlier] = useState<{ from?: number; steps: Told[] }>({ steps: [] });
  const from = earlier.from ?? frame.after.step - STEPS_A_PAGE;
  const lines = useMemo(() => {
    const known = new Map([...earlier.steps, ...history].map((told) => [told.step, told]));
    const steps = [...known.values()].filter(({ step }) => step > from);
    return linesOf(
      listed,
      steps.sort((a, b) => a.step - b.step),
      frame,
    );
  }, [listed, history, earlier, frame.cue]);

  async function readEarlier() {
    const steps = await client.get<Told[]>(`/games/${listed.info.id}/${id}/events?step=${from}`);
    setEarlier({ from: from - STEPS_A_PAGE, steps: [...steps, ...earlier.steps] });
  }
  return (
    <section class="panel log">
      <h2>What happened</h2>
      <Feed label="Events">
        {from > 0 && (
          <button type="button" class="button quiet" onClick={() => attempt(readEarlier)}>
            Show earlier
          </button>
        )}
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
