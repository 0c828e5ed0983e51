import { useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import type { Frame } from "../page.ts";
import { linkTo } from "../shell/address.ts";
import { Bar } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { useSignal } from "../shell/signal.ts";
import { Chat } from "./chat.tsx";
import { Door } from "./door.tsx";
import { joinMatch, type Live } from "./live.ts";
import { Log } from "./log.tsx";
import { Menu } from "./menu.tsx";
import { Result } from "./result.tsx";
import { Stage, shown } from "./stage.tsx";
import { RulesButton } from "./tools.tsx";
import { WaitingRoom } from "./waiting-room.tsx";
import "./match.css";

const WATCHING = (
  <span class="tag">
    <Icon name="eye" />
    watching
  </span>
);

/** Whatever stands between the viewer and playing. */
function Notice({ live, frame, watch }: { live: Live; frame: Frame; watch: boolean }) {
  const { session, page } = live;
  const status = useSignal(live.status);
  const { over, seats } = frame.after;
  if (status === "reconnecting") {
    return (
      <p class="notice trouble">
        <Icon name="offline" />
        {session.reason || "Reconnecting… The match will carry on where it was."}
      </p>
    );
  }
  if (status === "closed") {
    return (
      <p class="notice trouble">
        {session.reason}
        <button type="button" class="button" onClick={() => location.reload()}>
          Join again
        </button>
      </p>
    );
  }
  if (frame.actions.some(({ name }) => name === "sitIn") && !page.ownActions?.includes("sitIn")) {
    return (
      <p class="notice">
        You are sitting out.
        <button type="button" class="button primary" onClick={() => shown(session.act("sitIn"))}>
          Sit back in
        </button>
      </p>
    );
  }
  if (!watch || over || !seats.some(({ status }) => status === "empty")) return null;
  return (
    <p class="notice">
      There is a free seat.
      <a class="button primary" href={linkTo("play", session.game, session.id)}>
        Sit down
      </a>
    </p>
  );
}

function Match({ live, watch }: { live: Live; watch: boolean }) {
  const { session, page, playback, info } = live;
  const frame = useSignal(playback.frame);
  const history = useSignal(live.history);
  const { round, over } = frame.after;
  return (
    <>
      <Bar
        title={info.name}
        note={frame.seat === null && WATCHING}
        call={frame.turn ? "Your turn" : undefined}
      >
        <RulesButton listed={live} terms={session.terms} />
        <Menu live={live} actions={frame.actions} />
      </Bar>
      <main class="match">
        <div class="match-table">
          <div class="notices" role="status">
            <Notice live={live} frame={frame} watch={watch} />
          </div>
          {round === 0 && !over ? (
            <WaitingRoom live={live} frame={frame} />
          ) : (
            <Stage {...{ page, playback, frame, session }} terms={session.terms} />
          )}
          {over && !frame.event && <Result live={live} frame={frame} />}
        </div>
        <div class="match-side">
          <Log page={page} history={history} frame={frame} />
          <Chat live={live} />
        </div>
      </main>
    </>
  );
}

interface Address {
  game: string;
  id: string;
  watch: boolean;
}

interface Entry extends Address {
  agreed: number | undefined;
  onAgree(agreed: number): void;
}

function Joined({ game, id, watch, agreed, onAgree }: Entry) {
  const { value: live, problem } = useLoaded(
    () => joinMatch(game, id, watch, agreed),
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
      {!watch && agreed === undefined && <Door live={live} onChoose={onAgree} />}
    </>
  );
}

/** A live match of any game, for a player or a spectator. */
export function MatchScreen(address: Address) {
  const [agreed, setAgreed] = useState<number>();
  return <Joined key={agreed} {...address} agreed={agreed} onAgree={setAgreed} />;
}
