import type { CreateOptions } from "facedown/client";
import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { causeOf, sentenceOf } from "../design/problems.ts";
import { titleOf } from "../generic/words.ts";
import { startMatch } from "../match/live.ts";
import { client } from "../shell/identity.ts";
import type { Covered } from "../shell/pages.ts";
import type { Funds } from "../wallet/funds.ts";
import { inFormWords, RuleFields, readRules, rulesOf } from "./rule-fields.tsx";
import { seatsOf, spanOf, usualRules } from "./wording.ts";

const TURN_SECONDS = [15, 30, 60, 180, 600, 86_400];

interface CountProps {
  label: string;
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
}

function Count({ label, min, max, value, onChange }: CountProps) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {Array.from({ length: max - min + 1 }, (_, at) => min + at).map((count) => (
          <option key={count} value={count}>
            {count}
          </option>
        ))}
      </select>
    </label>
  );
}

function readHosting(form: FormData): CreateOptions {
  const [clock, level, buyIn] = ["clock", "level", "buy-in"].map((name) => form.get(name));
  return {
    private: form.has("private"),
    ...(level && { level: String(level) }),
    ...(clock && { turnSeconds: Number(clock), bankSeconds: 0 }),
    // The page's usual buy-in may not fit these rules.
    buyIn: buyIn ? Number(buyIn) : undefined,
  };
}

/** At a cash table: the usual buy-in, or as much of it as the wallet covers. */
async function usualBuyIn(listed: Covered, rules: object) {
  const given = Object.entries(rules).filter(([, value]) => value !== undefined);
  const range = listed.page.buyIn?.({ ...usualRules(listed), ...Object.fromEntries(given) });
  if (!range) return undefined;
  const { balance } = await client.get<Funds>("/me");
  return Math.max(range.min, Math.min(range.default, balance));
}

/** A dialog that creates a match on terms of one's own. */
export function SetUp({ listed, onClose }: { listed: Covered; onClose(): void }) {
  const { info, page } = listed;
  const [seats, setSeats] = useState(seatsOf(listed));
  const [wantedBots, setBots] = useState(0);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const bots = Math.min(wantedBots, seats);
  // The browser holds these fields' values, and drawing them again would reset a list's choice.
  const rules = useMemo(
    () => <RuleFields info={info} usual={{ ...page.quick?.rules }} />,
    [listed],
  );

  async function create(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    setBusy(true);
    try {
      const options = { seats, bots, rules: readRules(info, form), ...readHosting(form) };
      if (bots < seats) options.buyIn ??= await usualBuyIn(listed, options.rules);
      await startMatch(listed, options, bots < seats - 1 && options.private ? "invite" : "create");
    } catch (error) {
      const aboutRules =
        causeOf(error) === "bad-option" && /^rules\./.test((error as Error).message);
      setProblem(aboutRules ? inFormWords(info, (error as Error).message) : sentenceOf(error));
      setBusy(false);
    }
  }

  return (
    <Dialog title={`Set up ${info.name}`} onClose={onClose}>
      <form class="stack set-up" onSubmit={create}>
        <fieldset>
          <legend>The table</legend>
          {info.seats.min < info.seats.max && (
            <Count label="Seats" {...info.seats} value={seats} onChange={setSeats} />
          )}
          {info.levels.length > 0 && (
            <Count label="Bots" min={0} max={seats} value={bots} onChange={setBots} />
          )}
          {info.levels.length > 1 && (
            <label class="field">
              Their level
              <select name="level">
                {info.levels.map((level) => (
                  <option key={level} value={level}>
                    {titleOf(level)}
                  </option>
                ))}
              </select>
            </label>
          )}
          {info.turnBased && (
            <label class="field">
              Time for a turn
              <select name="clock">
                <option value="">As usual</option>
                <option value="0">No clock</option>
                {TURN_SECONDS.map((seconds) => (
                  <option key={seconds} value={seconds}>
                    {spanOf(seconds)}
                  </option>
                ))}
              </select>
            </label>
          )}
          {page.buyIn && bots < seats && (
            <label class="field">
              Chips that you bring
              <input type="number" name="buy-in" min={1} placeholder="As usual" />
            </label>
          )}
          <label class="field whole">
            Private: only for those who have its link
            <input type="checkbox" name="private" />
          </label>
        </fieldset>
        {rulesOf(info).length > 0 && (
          <fieldset>
            <legend>The rules</legend>
            {rules}
          </fieldset>
        )}
        <p class="set-up-problem" role="alert">
          {problem}
        </p>
        <button type="submit" class="button primary" disabled={busy}>
          {bots === seats ? "Watch the bots" : "Open the table"}
        </button>
      </form>
    </Dialog>
  );
}
