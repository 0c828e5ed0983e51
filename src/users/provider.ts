import { setTimeout as sleep } from "node:timers/promises";
import { createLocalJWKSet, createRemoteJWKSet, errors, type JWTPayload, jwtVerify } from "jose";
import { refused } from "../protocol/errors.ts";
import type { Authenticate } from "./identity.ts";

/** Only those with a public key. With a shared secret, whoever has the key could sign. */
const ALGORITHMS = ["RS", "PS", "ES"]
  .flatMap((family) => [256, 384, 512].map((bits) => family + bits))
  .concat("EdDSA", "Ed25519");
const REFRESH_MS = 600_000;
/** However many tokens name keys that we lack, the provider is asked no more often than this. */
const MIN_FETCH_MS = 1000;
const SKEW_SECONDS = 5;
/** OpenID allows 255 characters. A database would refuse or alter a NUL or half an emoji. */
const SUBJECT = /^[^\0\p{Cs}]{1,255}$/u;

/** An OpenID provider, and what its tokens must say. */
export interface Provider {
  jwksUrl: string;
  issuer: string;
  audience: string;
}

/** A provider's keys. The last that were fetched stay in use while it is down. */
function keysOf(url: string, failed: (error: unknown) => void) {
  const remote = createRemoteJWKSet(new URL(url));
  let known = createLocalJWKSet({ keys: [] });
  let fetchedAt = Number.NEGATIVE_INFINITY;
  let fetching: Promise<boolean> | undefined;

  async function fetchKeys(): Promise<boolean> {
    await sleep(Math.max(0, fetchedAt + MIN_FETCH_MS - performance.now()));
    try {
      await remote.reload();
      known = createLocalJWKSet(remote.jwks() ?? { keys: [] });
      return true;
    } catch (error) {
      failed(error);
      return false;
    } finally {
      fetchedAt = performance.now();
      fetching = undefined;
    }
  }

  return async (...token: Parameters<typeof known>) => {
    if (performance.now() - fetchedAt > REFRESH_MS) fetching ??= fetchKeys();
    try {
      return await known(...token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
    }
    // The provider may have rotated its keys. If it does not answer, the token may still be good.
    fetching ??= fetchKeys();
    if (!(await fetching)) throw refused("try-again");
    return known(...token);
  };
}

function nameIn({ name, preferred_username, nickname }: JWTPayload): string {
  return (
    [name, preferred_username, nickname].find((claim) => typeof claim === "string") ?? "Player"
  );
}

/** Checks tokens against a provider. `failed` is told when its keys cannot be fetched. */
export function checkWith(provider: Provider, failed: (error: unknown) => void): Authenticate {
  const { jwksUrl, issuer, audience } = provider;
  const keys = keysOf(jwksUrl, failed);
  const expected = {
    issuer,
    audience,
    algorithms: ALGORITHMS,
    requiredClaims: ["exp", "sub"],
    clockTolerance: SKEW_SECONDS,
  };
  return async (token) => {
    try {
      const { payload } = await jwtVerify(token, keys, expected);
      const { sub, exp = 0, iat = 0 } = payload;
      // The tolerance is meant for `nbf`, but jose grants it to `exp` too.
      if (exp <= Date.now() / 1000) return undefined;
      if (typeof sub !== "string" || !SUBJECT.test(sub)) return undefined;
      return { id: sub, name: nameIn(payload), issuedAt: iat * 1000 };
    } catch (error) {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    }
  };
}
