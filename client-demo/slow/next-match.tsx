import { useEffect } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { linkTo } from "../shell/address.ts";
import { pollNow } from "../shell/polling.ts";
import { useSignal } from "../shell/signal.ts";
import { waitingTurns } from "../shell/turns.ts";

/** For the bar: the way to the most urgent of the other matches that wait for the viewer. */
export function NextMatch({ after }: { after: string }) {
  const [next] = useSignal(waitingTurns).filter(({ id }) => id !== after);
  useEffect(pollNow, []);
  if (!next) return null;
  return (
    <a class="button primary" href={linkTo("play", next.game, next.id)}>
      <span>
        Next<span class="bar-label"> match</span>
      </span>
      <Icon name="next" />
    </a>
  );
}
