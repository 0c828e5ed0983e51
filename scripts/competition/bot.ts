import { setTimeout as sleep } from "node:timers/promises";
import { seededChance } from "facedown";
import type { Entry } from "facedown/client";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, SignJWT } from "jose";

const RETRY_MS = 250;

/** Calls a route, and again for as long as the server is down. Throws on any other failure. */
export type Call = <T>(method: string, path: string, body?: object) => Promise<T>;

/** A way to call a server with some token, until a signal says to give up. */
export function caller(
  url: string,
  token: () => Promise<string> | string,
  signal: AbortSignal,
): Call {
  return async (method, path, body) => {
    for (; ; await sleep(RETRY_MS, undefined, { signal })) {
      const headers = { authorization: `Bearer ${await token()}` };
      const answer = await fetch(url + path, { method, headers, body: JSON.stringify(body) })
        .then(async (response) => ({ status: response.status, body: await response.json() }))
        .catch(() => undefined);
      if (answer?.status === 200) return answer.body;
      if (answer && answer.status !== 503) throw new Error(`${path}: ${answer.body.error}`);
    }
  };
}

interface Turn {
  state: { stones: number; over: boolean };
  turn: { id: number } | null;
}

/** Registers an agent that makes the best move in a share `skill` of its turns, and else a random one. */
export async function newBot(url: string, name: string, skill: number, signal: AbortSignal) {
  const { privateKey, publicKey } = await generateKeyPair("EdDSA");
  const key = await exportJWK(publicKey);
  const anonymous = caller(url, () => "", signal);
  const { audience } = await anonymous<{ audience: string }>("GET", "/auth/agent");
  const claims = { sub: await calculateJwkThumbprint(key), aud: audience };
  const token = () =>
    new SignJWT(claims)
      .setProtectedHeader({ alg: "EdDSA" })
      .setExpirationTime("1m")
      .sign(privateKey);
  await anonymous("POST", "/auth/agent", { name, key, proof: await token() });
  const call = caller(url, token, signal);
  const chance = seededChance(name);

  async function play(match: string): Promise<void> {
    const path = `/games/nim/${match}`;
    await call("POST", `${path}/join`);
    for (;;) {
      const { state, turn } = await call<Turn>("GET", `${path}/turn?wait=20`);
      if (state.over) return;
      if (!turn) continue;
      const best = chance.int(1000) < skill * 1000 && state.stones % 4;
      const count = best || chance.die(Math.min(3, state.stones));
      await call("POST", `${path}/move`, { turn: turn.id, name: "take", args: { count } }).catch(
        // A move that is sent again after a restart can be out of date. The next poll tells.
        (error) => (signal.aborted ? Promise.reject(error) : undefined),
      );
    }
  }

  /** Enters a tournament, and plays it to its end. */
  return async (id: string): Promise<void> => {
    const path = `/tournaments/${id}/entry`;
    let played: string | null = null;
    let entry = await call<Entry>("POST", path);
    while (entry.tournament === "open" || entry.tournament === "playing") {
      if (entry.match && entry.match !== played) await play(entry.match);
      else await sleep(2 * RETRY_MS, undefined, { signal });
      played = entry.match;
      entry = await call<Entry>("GET", path);
    }
  };
}
