import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sentenceOf, UNREACHABLE } from "../design/problems.ts";
import { PlayingCard } from "../pieces/card.tsx";

/** Something that is on its way, has come, or has failed. */
export interface Loaded<T> {
  value?: T;
  problem?: string;
}

/** Loads something, and again when `keys` change. `release` is called when it is no longer shown. */
export function useLoaded<T>(
  load: () => Promise<T>,
  keys: unknown[],
  release?: (value: T) => void,
): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let wanted = true;
    const loading = load();
    loading.then(
      (value) => wanted && setLoaded({ value }),
      (error) => wanted && setLoaded({ problem: sentenceOf(error) }),
    );
    return () => {
      wanted = false;
      loading.then(release, () => {});
    };
  }, keys);
  return loaded;
}

/** A whole screen that says that something is on its way, or why it is not. */
export function Pending(props: { problem?: string | undefined; children: ComponentChildren }) {
  // A bad link stays bad, so there the way on is the front page.
  const [again, home] =
    props.problem === UNREACHABLE ? ["button primary", "button"] : ["button", "button primary"];
  return (
    <main class="pending">
      <div class={props.problem ? "pending-cards" : "pending-cards busy"} aria-hidden="true">
        <PlayingCard />
        <PlayingCard />
        <PlayingCard />
      </div>
      <h1>{props.problem ? "That did not work" : props.children}</h1>
      {props.problem && (
        <>
          <p role="alert">{props.problem}</p>
          <div class="row">
            <button type="button" class={again} onClick={() => location.reload()}>
              Try again
            </button>
            <a class={home} href="#/">
              All games
            </a>
          </div>
        </>
      )}
    </main>
  );
}
