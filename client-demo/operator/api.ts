// The operator's way to the server. The page is served at `/admin/`, so paths are relative to that.
import { signal } from "../shell/signal.ts";

/**
 * `ADMIN_TOKEN` as it was typed, or "" while nobody is signed in. It is never stored, because the
 * game's page has the same origin and could read it.
 */
export const token = signal("");

/** Counts the changes made from this tab. What is on screen is read again after each. */
export const changes = signal(0);

/** Sends a request. It throws the server's own sentence, which names the field that is wrong. */
export async function request(method: string, path: string, body?: object, bearer = token.value) {
  const response = await fetch(path, {
    method,
    headers: { authorization: `Bearer ${bearer}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached, so the outcome is unknown.");
  });
  if (response.ok) return response;
  if (response.status === 401 && bearer === token.value) token.set("");
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered ${response.status}.`);
}

/** Changes something, and gives the answer. */
export async function change<T>(
  method: "POST" | "DELETE",
  path: string,
  body?: object,
): Promise<T> {
  const response = await request(method, path, body);
  changes.set(changes.value + 1);
  return response.json();
}

/** A key that makes a request count only once, however often it is sent. */
export const newKey = (): string => `page-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;

/** The path of a user's routes. With `#/` before it, it is also the link to their screen. */
export const userPath = (id: string): string => `users/${encodeURIComponent(id)}`;

/** The same for a match. */
export const matchPath = (id: string): string => `matches/${encodeURIComponent(id)}`;
