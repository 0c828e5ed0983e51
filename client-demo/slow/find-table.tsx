import type { GameInfo } from "facedown/client";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { attempt } from "../design/toasts.tsx";
import { seatsOf, spanOf, usualRules } from "../lobby/wording.ts";
import { type Consent, startMatch } from "../match/live.ts";
import { TakeSeat } from "../match/take-seat.tsx";
import { type Covered, loadCover } from "../shell/pages.ts";
import { takesChips } from "../wallet/price.ts";
import { SLOW_SECONDS } from "./terms.ts";

const USUAL_SECONDS = 86_400;

interface Wish {
  listed: Covered;
  turnSeconds: number;
}

function sit({ listed, turnSeconds }: Wish, consent: Consent) {
  const seats = seatsOf(listed) < 2 ? { seats: 2 } : {};
  return startMatch(listed, { turnSeconds, bankSeconds: 0, ...seats, ...consent }, "joinOrCreate");
}

/** A button that takes a seat at a slow table of some game, or else makes one. */
export function FindSlowTable({ games }: { games: GameInfo[] }) {
  const [open, setOpen] = useState<"form" | Wish>();
  const [busy, setBusy] = useState(false);
  const close = () => setOpen(undefined);
  const fitting = games.filter(({ turnBased, seats }) => turnBased && seats.max > 1);
  if (fitting.length === 0) return null;

  async function find(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    setBusy(true);
    await attempt(async () => {
      const listed = await loadCover(fitting[Number(form.get("game"))] as GameInfo);
      const wish = { listed, turnSeconds: Number(form.get("clock")) };
      if (takesChips(listed, usualRules(listed))) setOpen(wish);
      else await sit(wish, {});
    });
    setBusy(false);
  }
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen("form")}>
        Find a slow table
      </button>
      {open === "form" && (
        <Dialog title="Find a slow table" onClose={close}>
          <form class="stack" onSubmit={find}>
            <p class="muted">
              You sit down where someone is waiting, or else at a new table. It keeps your seat when
              you close the page.
            </p>
            <label class="field">
              Game
              <select name="game">
                {fitting.map(({ id, name }, at) => (
                  <option key={id} value={at}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
            <SlowClock />
            <button type="submit" class="button primary" disabled={busy}>
              Find or make a table
            </button>
          </form>
        </Dialog>
      )}
      {typeof open === "object" && (
        <TakeSeat
          listed={open.listed}
          terms={{ rules: usualRules(open.listed), turnSeconds: open.turnSeconds }}
          onAgree={(consent) => sit(open, consent)}
          onClose={close}
        />
      )}
    </>
  );
}

function SlowClock() {
  const [chosen, choose] = useState(USUAL_SECONDS);
  return (
    <label class="field">
      Time for a turn
      <select
        name="clock"
        value={chosen}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        {SLOW_SECONDS.map((seconds) => (
          <option key={seconds} value={seconds}>
            {spanOf(seconds)}
          </option>
        ))}
      </select>
    </label>
  );
}
