import { useSignal } from "../shell/signal.ts";
import type { Live } from "./live.ts";

/** Tells a spectator who can read what they say. */
export function Audience({ live }: { live: Live }) {
  const { seat, after } = useSignal(live.playback.frame);
  if (seat !== null) return null;
  return (
    <small class="muted">
      {after.over
        ? "The match is over, so the players can read you too."
        : "Only spectators can read you now. The players can once the match is over."}
    </small>
  );
}
