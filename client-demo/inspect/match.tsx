import type { Spec, StateOf } from "facedown";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Icon } from "../design/icon.tsx";
import { titleOf } from "../generic/words.ts";
import { namesOf } from "../pieces/words.ts";
import { StepSlider } from "../replay/slider.tsx";
import { linkTo } from "../shell/address.ts";
import { Bar } from "../shell/bar.tsx";
import { useSignal } from "../shell/signal.ts";
import { Inputs } from "./inputs.tsx";
import type { Probe } from "./probe.ts";
import { Views } from "./views.tsx";

function Steps({ probe: { place, seek } }: { probe: Probe }) {
  const { step, steps, following } = useSignal(place);
  return (
    <section class="panel inspect-steps" aria-label="Steps">
      <button
        type="button"
        class="button"
        aria-label="Previous step"
        onClick={() => seek(step - 1)}
      >
        <Icon name="back" />
      </button>
      <button type="button" class="button" aria-label="Next step" onClick={() => seek(step + 1)}>
        <Icon name="next" />
      </button>
      <label class="row">
        <input
          type="checkbox"
          checked={following}
          onChange={() => seek(following ? step : undefined)}
        />
        Follow
      </label>
      <StepSlider {...{ step, steps, seek }} />
    </section>
  );
}

/** One match, with every view of it. */
export function Inspected({ probe }: { probe: Probe }) {
  const { info, id, seek } = probe;
  const shown = useSignal(probe.shown);
  const problem = useSignal(probe.problem);
  const [showsWhole, setShowsWhole] = useState(false);
  const { seats, phase, round } = shown.whole as StateOf<Spec>;
  const names = namesOf(seats);
  return (
    <>
      <Bar title={`Inspector: ${info.name}`}>
        <a class="button quiet" href={linkTo("watch", info.id, id)}>
          Watch
        </a>
      </Bar>
      <main class="inspect" data-step={shown.step}>
        <div class="inspect-side">
          <Steps probe={probe} />
          <p role="status" class={problem ? "inspect-problem" : "muted"}>
            {problem || `${titleOf(phase)}, round ${round}`}
          </p>
          <Inputs shown={shown} names={names} seek={seek} />
          <button type="button" class="button" onClick={() => setShowsWhole(true)}>
            The whole state
          </button>
        </div>
        <Views classes={info.classes} shown={shown} names={names} />
        {showsWhole && (
          <Dialog
            wide
            title={`The whole state at step ${shown.step}`}
            onClose={() => setShowsWhole(false)}
          >
            <pre class="inspect-whole">{JSON.stringify(shown.whole, null, 2)}</pre>
          </Dialog>
        )}
      </main>
    </>
  );
}
