import { Client, type User } from "facedown/client";
import { toast } from "../design/toasts.tsx";
import { profile } from "./address.ts";
import { signal } from "./signal.ts";

const KEY = `facedown:guest:${profile}`;

/** The server's address. In development, Vite passes `api/` on to it. */
export const serverUrl = new URL(import.meta.env.DEV ? "api" : ".", location.href).href.replace(
  /\/$/,
  "",
);

/** This tab's way to the server. */
export const client = new Client(serverUrl);

/** Who this tab is. It is set before any screen is shown. */
export const me = signal<User | undefined>(undefined);

let stranger = false;

/** Whether this guest was made on this visit, and has yet to be shown where to give a name. */
export const isStranger = (): boolean => stranger;

/** Notes that the guest has seen their name, and how to change it. */
export function introduce(): void {
  stranger = false;
}

/** What this browser keeps. The lists hold the tokens of its other guests, in order of age. */
interface Kept {
  token?: string;
  name?: string;
  older?: string[];
  newer?: string[];
}

function recall(): Kept {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

function become(user: User, { older, newer } = recall()): void {
  me.set(user);
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify({ token: client.token, name: user.name, older, newer }),
    );
  } catch {
    toast("This browser keeps nothing, so a reload will lose your seat.");
  }
}

/**
 * Comes back as a guest of an earlier visit, or else becomes a new one. A refused token is kept and
 * tried first on later visits, since the refusal may be an operator's slip that is then undone.
 */
export async function signIn(): Promise<void> {
  const { token, name, older = [], newer = [] } = recall();
  const tokens = token ? [...older, token, ...newer] : [];
  for (const [at, tried] of tokens.entries()) {
    client.token = tried;
    try {
      const user = await client.get<User>("/me");
      return become(user, { older: tokens.slice(0, at), newer: tokens.slice(at + 1) });
    } catch (error) {
      if ((error as { code?: number }).code !== 401) throw error;
    }
  }
  client.token = undefined;
  stranger = name === undefined;
  become(await client.signIn(name), { older: tokens });
  if (token) toast("The server does not know you just now, so you are a new guest.");
}

/** Changes this guest's name, for the seats that they take from now on. */
export async function rename(name: string): Promise<void> {
  const { data } = await client.colyseus.http.post("/auth/name", { body: { name } });
  client.token = data.token;
  become(data.user);
}
