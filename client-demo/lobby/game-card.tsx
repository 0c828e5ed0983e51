import type { CreateOptions, GameInfo, Summary } from "facedown/client";
import { useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { attempt } from "../design/toasts.tsx";
import { startMatch } from "../match/live.ts";
import { useTakeSeat } from "../match/take-seat.tsx";
import { counted } from "../pieces/words.ts";
import { go, linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import { type Covered, loadCover } from "../shell/pages.ts";
import { SetUp } from "./set-up.tsx";
import { seatsOf, usualRules } from "./wording.ts";

/** Watches a public match that is under way, or else one between bots. */
async function watch(listed: Covered): Promise<void> {
  const { id } = listed.info;
  const [match] = await client.get<Summary[]>(`/games/${id}?status=playing`);
  if (match) go(linkTo("watch", id, match.id));
  else await startMatch(listed, { bots: seatsOf(listed), private: true });
}

function Starts({ listed }: { listed: Covered }) {
  const { info } = listed;
  const [busy, setBusy] = useState(false);
  const [settingUp, setSettingUp] = useState(false);
  async function run(work: () => Promise<void>) {
    setBusy(true);
    await attempt(work);
    setBusy(false);
  }
  const seat = useTakeSeat(listed, { rules: usualRules(listed) });
  const start = (options: CreateOptions, how?: Parameters<typeof startMatch>[2]) => () =>
    seat.ask((consent) => run(() => startMatch(listed, { ...options, ...consent }, how)));
  const hasBots = info.levels.length > 0;
  const bots = hasBots ? seatsOf(listed) - 1 : 0;
  const withPeople = info.seats.max > 1;
  // Naming the seats would turn down a stranger's table of another size.
  const atLeastTwo = seatsOf(listed) < 2 ? { seats: 2 } : {};
  return (
    <>
      <fieldset class="game-starts" disabled={busy} aria-label={`Start ${info.name}`}>
        <div>
          <button type="button" class="button primary" onClick={start({ bots, private: true })}>
            <Icon name={bots > 0 ? "bot" : "play"} />
            {bots > 0 ? "Play a bot" : "Play"}
          </button>
          {withPeople && (
            <button type="button" class="button" onClick={start(atLeastTwo, "joinOrCreate")}>
              Quick match
            </button>
          )}
        </div>
        <div>
          {withPeople && (
            <button
              type="button"
              class="button quiet"
              onClick={start({ bots: 0, private: true, ...atLeastTwo }, "invite")}
            >
              Invite a friend
            </button>
          )}
          {hasBots && (
            <button type="button" class="button quiet" onClick={() => run(() => watch(listed))}>
              Watch
            </button>
          )}
          <button type="button" class="button quiet" onClick={() => setSettingUp(true)}>
            Set up
          </button>
        </div>
      </fieldset>
      {seat.dialog}
      {settingUp && <SetUp listed={listed} onClose={() => setSettingUp(false)} />}
    </>
  );
}

/** A game, and the ways to start it. */
export function GameCard({ info, openTables }: { info: GameInfo; openTables: number }) {
  const { value: listed, problem } = useLoaded(() => loadCover(info), [info.id]);
  const { min, max } = info.seats;
  return (
    <article class="game-card" aria-label={info.name}>
      <div class="emblem">{listed && <listed.page.Emblem />}</div>
      <div class="game-card-text">
        <h2>{info.name}</h2>
        <p class="game-card-tags">
          <span class="tag">
            {min === max ? counted(min, "player") : `${min} to ${max} players`}
          </span>
          {!info.turnBased && <span class="tag">no turns</span>}
          {openTables > 0 && <span class="tag lit">{counted(openTables, "open table")}</span>}
        </p>
        <p class="muted">{listed?.page.pitch ?? problem}</p>
        {listed && <Starts listed={listed} />}
      </div>
    </article>
  );
}
