import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { Toasts } from "../design/toasts.tsx";
import { MatchScreen } from "../match/screen.tsx";
import { ReplayScreen } from "../replay/screen.tsx";
import { route } from "./address.ts";
import { signIn } from "./identity.ts";
import { Pending, useLoaded } from "./loading.tsx";
import { useSignal } from "./signal.ts";
import { TurnWatcher } from "./turns.ts";
import "./shell.css";

/** A folder with an index.tsx is a screen: `wallet/` answers `#/wallet`, and gets the rest. */
const sections = import.meta.glob<ComponentType<{ path: string[] }>>("../*/index.tsx", {
  import: "default",
});

function Section({ name, path }: { name: string; path: string[] }) {
  const { value: Found, problem } = useLoaded(async () => {
    const load = sections[`../${name}/index.tsx`];
    if (!load) throw new Error("There is nothing at this address.");
    return load();
  }, [name]);
  return Found ? <Found path={path} /> : <Pending problem={problem}>Shuffling</Pending>;
}

function Screen({ parts }: { parts: string[] }) {
  const [fault] = useErrorBoundary((error) => console.error(error));
  // A new hash does not scroll, so a screen would open as far down as the last one was.
  useLayoutEffect(() => void scrollTo(0, 0), []);
  const [name = "lobby", game, id, step] = parts;
  if (fault) return <Pending problem="The page broke. Your match is safe.">{null}</Pending>;
  if (game && id) {
    if (name === "replay") return <ReplayScreen game={game} id={id} from={Number(step) || 0} />;
    if (name === "play" || name === "watch")
      return <MatchScreen game={game} id={id} watch={name === "watch"} />;
  }
  return <Section name={name} path={parts.slice(1)} />;
}

/**
 * The page shows one screen, which its address names. Any folder of `client-demo/` with an
 * `index.tsx` is a screen, except `operator/`, which `npm run build:operator` builds by itself.
 *
 * - `#/` is the front page, and `#/inspect` is the inspector of a development server.
 * - `#/play/GAME/ID` takes your seat or a free one, and otherwise watches. `#/watch/GAME/ID`
 *   watches.
 * - `#/replay/GAME/ID` replays the match as you saw it. Add `/STEP` to start there, and steer with
 *   the arrow keys, Home, End and Space.
 * - `#/wallet` has your chips, their ledger, and this browser's receipts, each checked against it.
 * - `#/account` gives a code that moves this guest to another device, and exports or erases them.
 * - `#/ratings/GAME` has the rated queue, the leaderboard and your rating.
 * - `#/tournaments` lists the tournaments, and `#/tournaments/ID` has one's standings.
 * - `?profile=2` plays as another guest in the same browser.
 * - `?table=generic` shows every game on the generic table.
 * - `?pace=0` turns off animations, and the pauses of the matches that you start.
 *
 * The first visit makes a guest, whose token the browser keeps. If the server refuses that token,
 * the page plays as a new guest, and goes back to the old one when the server knows it again.
 */
export function App() {
  const parts = useSignal(route);
  const { value: signedIn, problem } = useLoaded(() => signIn().then(() => true), []);
  return (
    <>
      {signedIn ? (
        <Screen key={parts.join("/")} parts={parts} />
      ) : (
        <Pending problem={problem}>Shuffling</Pending>
      )}
      {signedIn && <TurnWatcher key={`turns/${parts}`} />}
      <Toasts />
    </>
  );
}
