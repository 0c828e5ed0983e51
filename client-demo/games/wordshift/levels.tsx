import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LEVEL_TITLES, wordshift } from "../../../schema/wordshift.ts";
import { Dialog } from "../../design/dialog.tsx";
import { Icon } from "../../design/icon.tsx";
import { attempt } from "../../design/toasts.tsx";
import { startMatch } from "../../match/live.ts";
import { loadGame } from "../../shell/pages.ts";
import { levelAfter } from "./progress.ts";
import type { Props } from "./words.ts";

const COMPANIES = [
  { label: "Alone", seats: 1, bots: 0 },
  { label: "With the bot", seats: 2, bots: 1 },
  { label: "With a friend, by a new link", seats: 2, bots: 0 },
];

interface Progress {
  table: Props;
  solved: string[];
}

function useStart({ terms, actions, act, session }: Props) {
  const [busy, setBusy] = useState(false);
  async function start(
    level: string,
    { seats, bots }: { seats: number; bots: number },
    together = false,
  ) {
    setBusy(true);
    // A level that nobody else is playing would otherwise stay among one's open matches.
    const alone = terms.seats - terms.bots === 1;
    if (alone && actions.some(({ name }) => name === "resign")) await act("resign");
    const options = { rules: { ...terms.rules, level }, seats, bots, private: true };
    // Partners who both go on from this match give the same key, and so meet at one table.
    const key = together && !alone ? `${session?.id} ${level}` : undefined;
    await attempt(async () =>
      startMatch(
        await loadGame(wordshift.id),
        { ...options, key },
        key ? "joinOrCreate" : "create",
      ),
    );
    setBusy(false);
  }
  return { busy, start };
}

/** The way on from a level that has been solved, just now or on an earlier visit. */
export function Onward({ table, solved }: Progress) {
  const { terms, state } = table;
  const { busy, start } = useStart(table);
  // Partners have solved different levels, so they take them in order.
  const next = levelAfter(terms.rules.level, terms.seats - terms.bots > 1 ? [] : solved);
  const ref = useRef<HTMLButtonElement>(null);
  // Enter then goes on, so that the hands need not leave the keys between levels.
  useLayoutEffect(() => {
    if (state.over && !document.activeElement?.closest("input, dialog")) ref.current?.focus();
  }, [state.over]);
  if (!next) return null;
  return (
    <button
      ref={ref}
      type="button"
      class="button primary"
      disabled={busy}
      onClick={() => start(next, terms, true)}
    >
      Next level: {next}
      <Icon name="next" />
    </button>
  );
}

/** A button that leads to any level, in any company. */
export function Levels({ table, solved }: Progress) {
  const [open, setOpen] = useState(false);
  const [company, setCompany] = useState<{ seats: number; bots: number }>(table.terms);
  const { busy, start } = useStart(table);
  const { state, terms } = table;
  function choose(level: string) {
    const same = company.seats === terms.seats && company.bots === terms.bots;
    if (same && level === terms.rules.level && !state.over) setOpen(false);
    else void start(level, company);
  }
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        Levels
      </button>
      {open && (
        <Dialog wide title="Choose a level" onClose={() => setOpen(false)}>
          <div class="stack">
            <fieldset class="row" aria-label="Who plays">
              {COMPANIES.map(({ label, seats, bots }) => (
                <label key={label} class="button">
                  <input
                    type="radio"
                    name="company"
                    checked={company.seats === seats && company.bots === bots}
                    onChange={() => setCompany({ seats, bots })}
                  />
                  {label}
                </label>
              ))}
            </fieldset>
            <p class="muted">
              You have solved {solved.length} of {LEVEL_TITLES.length} in this browser.
              {!state.over && " Starting another level leaves this position behind."}
            </p>
            <fieldset class="wordshift-levels" aria-label="Levels" disabled={busy}>
              {LEVEL_TITLES.map((title, at) => (
                <button
                  key={title}
                  type="button"
                  class="button"
                  aria-current={title === table.state.title}
                  onClick={() => choose(title)}
                >
                  <b>{at + 1}</b> {title}
                  {solved.includes(title) && (
                    <>
                      <Icon name="check" />
                      <span class="unseen">solved</span>
                    </>
                  )}
                </button>
              ))}
            </fieldset>
          </div>
        </Dialog>
      )}
    </>
  );
}
