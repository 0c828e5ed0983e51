import { useEffect, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { Log } from "../match/log.tsx";
import { motionPace } from "../match/motion.ts";
import { Stage } from "../match/stage.tsx";
import { Downloads, RulesButton } from "../match/tools.tsx";
import { linkTo, pace } from "../shell/address.ts";
import { Bar } from "../shell/bar.tsx";
import { Pending, useLoaded } from "../shell/loading.tsx";
import { useSignal } from "../shell/signal.ts";
import { loadReel, type Reel } from "./reel.ts";
import { StepSlider } from "./slider.tsx";
import "./replay.css";

/** How long a step rests before the next: longer where its events were not played out. */
const restMs = (eventful: boolean) => pace * (!eventful ? 150 : motionPace() > 0 ? 700 : 2000);

function Controls({ reel }: { reel: Reel }) {
  const { step, first, steps } = useSignal(reel.place);
  const frame = useSignal(reel.playback.frame);
  const [playing, setPlaying] = useState(false);
  const resting = !frame.event && frame.after.step === step;

  useEffect(() => {
    if (!playing || !resting) return;
    if (step === steps) return setPlaying(false);
    const timer = setTimeout(() => reel.seek(step + 1), restMs(frame.played.length > 0));
    return () => clearTimeout(timer);
  }, [playing, resting, step]);

  function seek(to: number) {
    setPlaying(false);
    void reel.seek(to);
  }
  function toggle() {
    if (!playing && step === steps) void reel.seek(0);
    setPlaying(!playing);
  }
  const by = (count: number) => () => seek(reel.place.value.step + count);
  const buttons = [
    { key: "Home", icon: "first", label: "First step", run: () => seek(0) },
    { key: "ArrowLeft", icon: "back", label: "Previous step", run: by(-1) },
    { key: " ", icon: playing ? "pause" : "play", label: playing ? "Pause" : "Play", run: toggle },
    { key: "ArrowRight", icon: "next", label: "Next step", run: by(1) },
    { key: "End", icon: "last", label: "Last step", run: () => seek(steps) },
  ] as const;

  useEffect(() => {
    function press(event: KeyboardEvent) {
      const taken = event.key === " " ? "dialog, button, summary" : "dialog, input";
      const button = buttons.find(({ key }) => key === event.key);
      if (!button || event.altKey || event.metaKey || (event.target as Element).closest(taken))
        return;
      event.preventDefault();
      button.run();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  return (
    <section class="panel scrubber" aria-label="Replay controls">
      <div class="scrubber-buttons">
        {buttons.map(({ key, icon, label, run }) => (
          <button
            key={key}
            type="button"
            class={key === " " ? "button primary" : "button quiet"}
            aria-label={label}
            title={label}
            data-repeats
            onClick={run}
          >
            <Icon name={icon} />
          </button>
        ))}
      </div>
      <StepSlider {...{ step, first, steps, seek }} />
    </section>
  );
}

function Replay({ reel }: { reel: Reel }) {
  const { page, info, playback, terms, id } = reel;
  const frame = useSignal(playback.frame);
  const history = useSignal(reel.history);
  const viewer = frame.seat === null ? "a spectator" : frame.after.seats[frame.seat]?.name;
  return (
    <>
      <Bar title={`Replay: ${info.name}`}>
        <RulesButton listed={reel} terms={terms} />
      </Bar>
      <main class="match">
        <div class="match-table">
          {frame.after.round === 0 ? (
            <div class="felt waiting-room">
              <div class="emblem">
                <page.Emblem />
              </div>
              <h2>Before the first move</h2>
              <p>Press play, drag the slider, or step with the arrow keys.</p>
            </div>
          ) : (
            <Stage {...{ page, playback, frame, terms }} />
          )}
          <Controls reel={reel} />
        </div>
        <div class="match-side">
          <Log key={history[0]?.step} listed={reel} id={id} history={history} frame={frame} />
          <div class="panel">
            <p class="muted">
              You see what <bdi>{viewer}</bdi> saw, and no more.
            </p>
            <Downloads listed={reel} id={id} />
            <a class="button" href={linkTo("play", info.id, id)}>
              Go to the match
            </a>
          </div>
        </div>
      </main>
    </>
  );
}

/** A stored match, step by step, on its game's own table. */
export function ReplayScreen({ game, id }: { game: string; id: string }) {
  const { value: reel, problem } = useLoaded(
    () => loadReel(game, id),
    [game, id],
    ({ playback }) => playback.stop(),
  );
  return reel ? <Replay reel={reel} /> : <Pending problem={problem}>Rewinding</Pending>;
}
