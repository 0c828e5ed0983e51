import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LEVEL_TITLES, wordshift } from "../../../schema/wordshift.ts";
import { Dialog } from "../../design/dialog.tsx";
import { Icon } from "../../design/icon.tsx";
import { attempt } from "../../design/toasts.tsx";
import { startMatch } from "../../match/live.ts";
import { loadGame } from "../../shell/pages.ts";
import type { Props } from "./words.ts";

const COMPANIES = [
  { label: "Alone", seats: 1, bots: 0 },
  { label: "With the bot", seats: 2, bots: 1 },
  { label: "With a friend, by a new link", seats: 2, bots: 0 },
];

/** Buttons that start another level: any of them, or the next once this one is solved. */
export function Levels({ table: { state, terms, actions, act } }: { table: Props }) {
  const [open, setOpen] = useState(false);
  const [busy, setBusy] = useState(false);
  const [{ seats, bots }, setCompany] = useState({ seats: terms.seats, bots: terms.bots });
  const next = LEVEL_TITLES[LEVEL_TITLES.indexOf(terms.rules.level) + 1];

  const onward = useRef<HTMLButtonElement>(null);
  // Enter then goes on, so that the hands need not leave the keys between levels.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest("input, dialog")) onward.current?.focus();
  }, [state.ending]);

  const start = (level: string) => async () => {
    setBusy(true);
    // A level that nobody else is playing would otherwise stay among one's open matches.
    const alone = terms.seats - terms.bots === 1;
    if (alone && actions.some(({ name }) => name === "resign")) await act("resign");
    const options = { rules: { ...terms.rules, level }, seats, bots, private: true };
    await attempt(async () => startMatch(await loadGame(wordshift.id), options));
    setBusy(false);
  };

  return (
    <>
      {state.ending === "solved" && next && (
        <button
          ref={onward}
          type="button"
          class="button primary"
          disabled={busy}
          onClick={start(next)}
        >
          Next level
          <Icon name="next" />
        </button>
      )}
      <button type="button" class="button" onClick={() => setOpen(true)}>
        Levels
      </button>
      {open && (
        <Dialog wide title="Choose a level" onClose={() => setOpen(false)}>
          <div class="stack">
            <fieldset class="row" aria-label="Who plays">
              {COMPANIES.map((company) => (
                <label key={company.label} class="button">
                  <input
                    type="radio"
                    name="company"
                    checked={company.seats === seats && company.bots === bots}
                    onChange={() => setCompany(company)}
                  />
                  {company.label}
                </label>
              ))}
            </fieldset>
            <fieldset class="wordshift-levels" aria-label="Levels" disabled={busy}>
              {LEVEL_TITLES.map((title, at) => (
                <button
                  key={title}
                  type="button"
                  class="button"
                  aria-current={title === state.title}
                  onClick={start(title)}
                >
                  <b>{at + 1}</b> {title}
                </button>
              ))}
            </fieldset>
          </div>
        </Dialog>
      )}
    </>
  );
}
