import { useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { Clock } from "../pieces/seat-plate.tsx";
import { Bar } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { useSignal } from "../shell/signal.ts";
import { NextMatch } from "../slow/next-match.tsx";
import { SinceYouLeft } from "../slow/since-you-left.tsx";
import { isSlow } from "../slow/terms.ts";
import { AboveTable } from "./above-table.tsx";
import { Chat, ChatButton } from "./chat.tsx";
import { Door } from "./door.tsx";
import { Invitation } from "./invite.tsx";
import { type Consent, joinMatch, type Live } from "./live.ts";
import { Log } from "./log.tsx";
import { Menu } from "./menu.tsx";
import { Notices } from "./notices.tsx";
import { PausedClock } from "./pause.tsx";
import { Result } from "./result.tsx";
import { Stage } from "./stage.tsx";
import { RulesButton } from "./tools.tsx";
import { WaitingRoom } from "./waiting-room.tsx";
import "./match.css";

const WATCHING = (
  <span class="tag">
    <Icon name="eye" />
    watching
  </span>
);

function Match({ live, watch }: { live: Live; watch: boolean }) {
  const { session, page, playback, info } = live;
  const frame = useSignal(playback.frame);
  const history = useSignal(live.history);
  const pending = useSignal(live.pending);
  const { round, over } = frame.after;
  const deadline = frame.turn?.deadline;
  const slow = isSlow(session.terms) && frame.seat !== null;
  const paused = Boolean(useSignal(live.pause)?.until);
  const owed = frame.turn !== null && !frame.turn.optional && !paused;
  // Leaving a live match for another would run its clock down.
  const next = over || (slow && !owed);
  // A game that starts with one player has no waiting room to show the link.
  const [inviting, setInviting] = useState(live.inviting && round > 0);
  return (
    <>
      <Bar
        title={info.name}
        note={frame.seat === null && WATCHING}
        call={paused ? "Paused" : owed ? "Your turn" : frame.turn ? "You may answer" : undefined}
        owedIn={owed ? session.id : undefined}
      >
        {deadline ? <Clock deadline={deadline} session={session} /> : null}
        {next && <NextMatch after={session.id} />}
        <PausedClock live={live} />
        <ChatButton live={live} />
        <RulesButton listed={live} terms={session.terms} />
        <Menu live={live} actions={frame.actions} />
      </Bar>
      <main class="match">
        <div class="match-table">
          <AboveTable>
            {slow && <SinceYouLeft live={live} frame={frame} />}
            <Notices live={live} frame={frame} watch={watch} />
          </AboveTable>
          {round === 0 && !over && <WaitingRoom live={live} frame={frame} />}
          {round > 0 && (
            <Stage {...{ page, playback, frame, session, pending }} terms={session.terms} />
          )}
          {over && !frame.event && <Result live={live} frame={frame} />}
        </div>
        <div class="match-side">
          <Log listed={live} id={session.id} history={history} frame={frame} />
          <Chat live={live} />
        </div>
      </main>
      {inviting && <Invitation session={session} onClose={() => setInviting(false)} />}
    </>
  );
}

interface Address {
  game: string;
  id: string;
  watch: boolean;
}

interface Entry extends Address {
  consent: Consent | undefined;
  onAgree(consent: Consent): void;
}

function Joined({ game, id, watch, consent, onAgree }: Entry) {
  const { value: live, problem } = useLoaded(
    () => joinMatch(game, id, watch, consent),
    [game, id, watch],
    ({ session, playback }) => {
      playback.stop();
      session.close();
    },
  );
  if (!live) return <Pending problem={problem}>Finding your table</Pending>;
  return (
    <>
      <Match live={live} watch={watch} />
      {!watch && !consent && <Door live={live} onAgree={onAgree} />}
    </>
  );
}

/** A live match of any game, for a player or a spectator. */
export function MatchScreen(address: Address) {
  const [consent, setConsent] = useState<Consent>();
  return <Joined key={consent} {...address} consent={consent} onAgree={setConsent} />;
}
