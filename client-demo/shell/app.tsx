import type { ComponentType } from "preact";
import { useErrorBoundary } from "preact/hooks";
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
  const [name = "lobby", game, id, step] = parts;
  if (fault) return <Pending problem="The page broke. Your match is safe.">{null}</Pending>;
  if (game && id) {
    if (name === "replay") return <ReplayScreen game={game} id={id} from={Number(step) || 0} />;
    if (name === "play" || name === "watch")
      return <MatchScreen game={game} id={id} watch={name === "watch"} />;
  }
  return <Section name={name} path={parts.slice(1)} />;
}

/** The whole demo. */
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
