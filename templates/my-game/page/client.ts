import { Client } from "facedown/client";

/** In development, Vite passes `/api` on to the server. The built page is served by the server itself. */
const url = location.origin + (import.meta.env.DEV ? "/api" : "");

/** Anyone whom the server does not know becomes a guest. With accounts of your own, give their token. */
async function refreshToken() {
  const guest = new Client(url);
  await guest.signIn();
  return guest.token;
}

/** This browser's player, who is the same after a reload. */
export const client = new Client(url, undefined, { storageKey: "my-game:token", refreshToken });
