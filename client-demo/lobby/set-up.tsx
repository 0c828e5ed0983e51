import type { CreateOptions } from "facedown/client";
import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { causeOf, sentenceOf } from "../design/problems.ts";
import { titleOf } from "../generic/words.ts";
import { startMatch } from "../match/live.ts";
import { client } from "../shell/identity.ts";
import type { Covered } from "../shell/pages.ts";
import { SLOW_SECONDS } from "../slow/terms.ts";
import type { Funds } from "../wallet/funds.ts";
import { inFormWords, RuleFields, readRules, rulesOf } from "./rule-fields.tsx";
import { noClockText, seatsOf, spanOf, usualRules } from "./wording.ts";

const TURN_SECONDS = [15, 30, 60, 180, 600];

const clockOption = (seconds: number) => (
  <option key={seconds} value={seconds}>
    {spanOf(seconds)}
  </option>
);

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
    ...(form.has("hosted") && { start: "host" }),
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
  const [hosted, setHosted] = useState(false);
  const [untimed, setUntimed] = useState(false);
  const mostBots = hosted ? seats - 1 : seats;
  const bots = Math.min(wantedBots, mostBots);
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
            <Count
              label={hosted ? "Seats, at most" : "Seats"}
              {...info.seats}
              value={seats}
              onChange={setSeats}
            />
          )}
          {info.levels.length > 0 && (
            <Count label="Bots" min={0} max={mostBots} value={bots} onChange={setBots} />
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
            <label class={page.stillTimed ? "field whole" : "field"}>
              Time for a turn
              <select
                name="clock"
                onChange={({ currentTarget }) => setUntimed(currentTarget.value === "0")}
              >
                <option value="">As usual</option>
                <option value="0">{noClockText(page)}</option>
                <optgroup label="Live">{TURN_SECONDS.map(clockOption)}</optgroup>
                <optgroup label="Slow: come and go">{SLOW_SECONDS.map(clockOption)}</optgroup>
              </select>
            </label>
          )}
          {untimed && page.stillTimed && (
            <small class="muted whole" role="status">
              {page.stillTimed}
            </small>
          )}
          {page.buyIn && bots < seats && (
            <label class="field">
              Chips that you bring
              <input type="number" name="buy-in" min={1} placeholder="As usual" />
            </label>
          )}
          {info.seats.max > 1 && (
            <label class="field whole">
              I start it when we are ready, and friends join with a short code
              <input
                type="checkbox"
                name="hosted"
                checked={hosted}
                onChange={({ currentTarget: { checked } }) => {
                  setHosted(checked);
                  if (checked) setSeats(info.seats.max);
                }}
              />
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
