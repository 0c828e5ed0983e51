import { useRef, useState } from "preact/hooks";
import { sentences } from "../../../schema/dynasty/sentences.ts";
import { Dialog } from "../../design/dialog.tsx";
import type { Happening, Props } from "./view.ts";

const PHASES = { action: "Action", attack: "Attack", dynasty: "Dynasty" };
const MOST_STEPS = 12;

/** The steps lately seen in which abilities or battles did something, newest first. */
function useChains({ after: { step }, played }: Props): [number, Happening[]][] {
  const seen = useRef<[number, Happening[]][]>([]);
  const earlier = seen.current.filter(([at]) => at < step);
  const eventful = played.some(({ type }) => type === "chain" || type === "battle");
  seen.current = eventful ? [[step, played], ...earlier.slice(0, MOST_STEPS - 1)] : earlier;
  return seen.current;
}

/** The middle of the table: the turn and phase, what has just happened, and why. */
export function Story(table: Props) {
  const { state, event, played, cue, seat } = table;
  const [open, setOpen] = useState(false);
  const chains = useChains(table);
  const names = state.seats.map(({ name }) => name);
  const told = (events: Happening[]) => events.flatMap((each) => sentences(each, names));
  const latest = told(
    event ? [event] : played.filter(({ type }) => type !== "chain").slice(state.over ? -1 : -2),
  );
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
        {latest.map(({ text }) => text.replace(/\.?$/, ".")).join(" ")}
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
            {chains.map(([step, events]) => (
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
