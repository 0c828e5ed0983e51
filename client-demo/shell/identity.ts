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

function recall(): { token?: string; name?: string } {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

function become(user: User): void {
  me.set(user);
  try {
    localStorage.setItem(KEY, JSON.stringify({ token: client.token, name: user.name }));
  } catch {
    toast("This browser keeps nothing, so a reload will lose your seat.");
  }
}

/** Comes back as the guest of the last visit, or else becomes a new one. */
export async function signIn(): Promise<void> {
  const { token, name } = recall();
  if (token) {
    client.token = token;
    try {
      return become(await client.get<User>("/me"));
    } catch (error) {
      // Only the server's word that the token is bad may cost a guest their seats.
      if ((error as { code?: number }).code !== 401) throw error;
      client.token = undefined;
      toast("The server no longer knows you, so you are a new guest.");
    }
  }
  become(await client.signIn(name));
}

/** Changes this guest's name, for the seats that they take from now on. */
export async function rename(name: string): Promise<void> {
  const { data } = await client.colyseus.http.post("/auth/name", { body: { name } });
  client.token = data.token;
  become(data.user);
}
