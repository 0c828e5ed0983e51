import { useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import type { Frame } from "../page.ts";
import { linkTo } from "../shell/address.ts";
import { Bar } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { useSignal } from "../shell/signal.ts";
import { BuyIn } from "../wallet/buy-in.tsx";
import { Chat } from "./chat.tsx";
import { joinMatch, type Live } from "./live.ts";
import { Log } from "./log.tsx";
import { Menu } from "./menu.tsx";
import { Result } from "./result.tsx";
import { Stage, shown } from "./stage.tsx";
import { RulesButton } from "./tools.tsx";
import { WaitingRoom } from "./waiting-room.tsx";
import "./match.css";

/** Whatever stands between the viewer and playing. */
function Notice({ live, frame, watch }: { live: Live; frame: Frame; watch: boolean }) {
  const { session, page } = live;
  const status = useSignal(live.status);
  const { over, seats } = frame.after;
  if (status === "reconnecting") {
    return (
      <p class="notice trouble">
        <Icon name="offline" />
        Reconnecting… The match will carry on where it was.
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
      <Bar title={info.name}>
        {frame.seat === null && (
          <span class="tag">
            <Icon name="eye" />
            watching
          </span>
        )}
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

/** Asks someone who has come to play at a cash table what they bring. They watch meanwhile. */
function Door({
  live: { session, page },
  onChoose,
}: {
  live: Live;
  onChoose(buyIn: number): void;
}) {
  const { seat, state, terms, game, id } = session;
  const [outside] = useState(
    seat === null && !state.over && state.seats.some(({ status }) => status === "empty"),
  );
  if (!outside || !page.buyIn) return null;
  return (
    <BuyIn
      title="Take a seat"
      verb="Sit down with"
      range={page.buyIn(terms.rules)}
      onChoose={onChoose}
      onClose={() => location.replace(linkTo("watch", game, id))}
    />
  );
}

interface Address {
  game: string;
  id: string;
  watch: boolean;
}

interface Entry extends Address {
  buyIn: number | undefined;
  onBuyIn(buyIn: number): void;
}

function Joined({ game, id, watch, buyIn, onBuyIn }: Entry) {
  const { value: live, problem } = useLoaded(
    () => joinMatch(game, id, watch, buyIn),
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
      {!watch && buyIn === undefined && <Door live={live} onChoose={onBuyIn} />}
    </>
  );
}

/** A live match of any game, for a player or a spectator. */
export function MatchScreen(address: Address) {
  const [buyIn, setBuyIn] = useState<number>();
  return <Joined key={buyIn} {...address} buyIn={buyIn} onBuyIn={setBuyIn} />;
}
