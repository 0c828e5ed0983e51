import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useSignal } from "../shell/signal.ts";
import { changes, request } from "./api.ts";

interface Answer<T> {
  value?: T;
  /** The query of the next page. */
  next?: string | undefined;
  problem?: string;
}

interface Props<T> {
  path: string;
  children(value: T, next?: string): ComponentChildren;
}

/** Draws a route's answer, and reads it again after each change. Key it by its path. */
export function Read<T>({ path, children }: Props<T>) {
  const [{ value, next, problem }, setAnswer] = useState<Answer<T>>({});
  const change = useSignal(changes);
  useEffect(() => {
    let wanted = true;
    async function read(): Promise<Answer<T>> {
      const response = await request("GET", path);
      const link = /<(\?[^>]*)>/.exec(response.headers.get("link") ?? "");
      return { value: await response.json(), next: link?.[1] };
    }
    void read()
      .catch(({ message }) => ({ problem: message }))
      .then((answer) => wanted && setAnswer(answer));
    return () => {
      wanted = false;
    };
  }, [path, change]);
  if (problem) return <p role="alert">{problem}</p>;
  return value === undefined ? <p class="muted">Reading…</p> : children(value, next);
}

interface ListProps<T> {
  path: string;
  /** What to say if there is nothing. */
  none: string;
  children(item: T): ComponentChildren;
}

/** A route's list, with a button for each further page. */
export function List<T>({ path, none, children }: ListProps<T>) {
  const [more, setMore] = useState(false);
  const page = (items: T[], next?: string) => (
    <>
      {items.length === 0 && <p class="muted">{none}</p>}
      {items.length > 0 && (
        <ul class="items">
          {items.map((item) => (
            <li key={JSON.stringify(item)}>{children(item)}</li>
          ))}
        </ul>
      )}
      {next && !more && (
        <button type="button" class="button" onClick={() => setMore(true)}>
          Show more
        </button>
      )}
      {next && more && (
        <List key={next} path={path.replace(/\?.*|$/, () => next)} none="That is all.">
          {children}
        </List>
      )}
    </>
  );
  return <Read path={path}>{page}</Read>;
}

/** A moment, in the reader's own way of writing one. */
export const momentText = (at: number): string => new Date(at).toLocaleString();
