import { useRef, useState } from "preact/hooks";
import { sentences } from "../../../schema/dynasty/sentences.ts";
import { Dialog } from "../../design/dialog.tsx";
import type { Happening, Props } from "./view.ts";

const PHASES = { action: "Action", attack: "Attack", dynasty: "Dynasty" };
const MOST_STEPS = 100;

interface Told {
  step: number;
  events: Happening[];
  /** It answered a question, so it goes on with the chain of the step before. */
  resumes: boolean;
}

const needsExplaining = (event: Happening) =>
  event.type === "battle" ||
  event.type === "played" ||
  (event.type === "chain" && event.lines.some(({ depth }) => depth > 0));

/** The chains and battles lately seen, newest first. A chain that paused for a question is one. */
function useChains({ before, after: { step }, played }: Props): Told[] {
  const seen = useRef<Told[]>([]);
  const earlier = seen.current.filter((told) => told.step < step).slice(-MOST_STEPS);
  const resumes = Boolean(before.question) && !before.payment;
  seen.current = [...earlier, { step, events: played, resumes }];
  const chains: Told[] = [];
  for (const told of seen.current) {
    const last = chains[0];
    if (told.resumes && last) chains[0] = { ...last, events: [...last.events, ...told.events] };
    else chains.unshift(told);
  }
  return chains.filter(({ events }) => events.some(needsExplaining));
}

/** The middle of the table: the turn and phase, what has just happened, and why. */
export function Story(table: Props) {
  const { state, event, played, cue, seat } = table;
  const [open, setOpen] = useState(false);
  const chains = useChains(table);
  const names = state.seats.map(({ name }) => name);
  const told = (events: Happening[]) => events.flatMap((each) => sentences(each, names));
  const deeds = played.filter(({ type }) => type !== "chain").slice(state.over ? -1 : -2);
  const latest = told(event ? [event] : deeds.length > 0 ? deeds : played);
  return (
    <div class="dynasty-story">
      <div class="dynasty-turn">
        <span>
          Turn {state.turn}: <bdi>{state.active === seat ? "yours" : names[state.active]}</bdi>
        </span>
        <ol aria-label="Phases">
          {Object.entries(PHASES).map(([phase, label]) => (
            <li key={phase} aria-current={phase === state.phase ? "step" : undefined}>
              {label}
            </li>
          ))}
        </ol>
      </div>
      <p key={cue} class={event ? "dynasty-news fresh" : "dynasty-news"}>
        {latest.map(({ text }) => text.replace(/(?<![.:])$/, ".")).join(" ")}
      </p>
      <button
        type="button"
        class="button"
        disabled={chains.length === 0}
        onClick={() => setOpen(true)}
      >
        Why?
      </button>
      {open && (
        <Dialog wide title="Why it happened" onClose={() => setOpen(false)}>
          <div class="stack">
            <p class="muted">Newest first. Each line is set in under whatever caused it.</p>
            {chains.map(({ step, events }) => (
              <div key={step} class="panel dynasty-chain">
                {told(events).map(({ depth, text }, at) => (
                  <p
                    key={at}
                    class={depth > 0 ? "caused" : undefined}
                    style={{ "--depth": String(depth) }}
                  >
                    {text}
                  </p>
                ))}
              </div>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}
