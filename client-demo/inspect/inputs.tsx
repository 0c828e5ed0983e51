import type { Input } from "facedown";
import type { Inspection } from "facedown/client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { eventLine, lineOf, type Names } from "../generic/words.ts";

function inputLine(input: Input, names: Names): string {
  if (input.type === "sit") return `${input.user.name} · Sit`;
  if (input.type !== "move" && input.type !== "act") return eventLine(input, names);
  return `${names[input.seat] ?? `Seat ${input.seat}`} · ${lineOf(input.name, input.args, names)}`;
}

/** The stored inputs around a step. Each leads to the step that it made. */
export function Inputs(props: { shown: Inspection; names: Names; seek(step: number): void }) {
  const { shown, names, seek } = props;
  const list = useRef<HTMLOListElement>(null);
  // `scrollIntoView` would move the page too, while it follows a live match.
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [shown.step]);
  return (
    <section class="panel inspect-log" aria-label="Log">
      <h2>Log</h2>
      <ol ref={list}>
        {shown.log.map(({ step, input }) => (
          <li key={step}>
            <button
              type="button"
              aria-current={step === shown.step ? "step" : undefined}
              onClick={() => seek(step)}
            >
              <small>{step}</small> {inputLine(input, names)}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
