import {
  calculateJwkThumbprint,
  decodeJwt,
  decodeProtectedHeader,
  importJWK,
  jwtVerify,
} from "jose";
import { z } from "zod";
import { because } from "../engine/causes.ts";
import type { User } from "../engine/input.ts";
import { parseOptions } from "../engine/terms.ts";
import { RefusedError } from "../protocol/errors.ts";
import { addAgent, findAgent } from "../store/agents.ts";
import type { Database } from "../store/tables.ts";
import type { Bearer } from "./identity.ts";

/** The longest that an agent's token may last. */
export const AGENT_TOKEN_SECONDS = 300;
/** How far an agent's clock may run ahead of ours. */
const SKEW_SECONDS = 30;
/** Two names for one algorithm. */
const ALGORITHMS = ["EdDSA", "Ed25519"];

/** The body of `POST /auth/agent`. */
export const registration = z.object({
  key: z.looseObject({
    kty: z.literal("OKP"),
    crv: z.literal("Ed25519"),
    x: z.string().regex(/^[\w-]{43}$/, "must be 32 bytes in base64url"),
    d: z.undefined("is the private key: never send it").optional(),
  }),
  proof: z.string(),
});

const refused = (problem: string) =>
  new RefusedError({
    ...because("bad-token"),
    message: `The agent's token is refused: ${problem}.`,
  });
const jwkOf = (x: string) => ({ kty: "OKP", crv: "Ed25519", x });

/** The thumbprint that a token claims to be signed for, if it is an agent's at all. */
function claimedKey(token: string): string | undefined {
  try {
    const { sub } = decodeJwt(token);
    const isOurs =
      ALGORITHMS.includes(decodeProtectedHeader(token).alg ?? "") &&
      /^[\w-]{43}$/.test(String(sub));
    return isOurs ? sub : undefined;
  } catch {
    return undefined;
  }
}

/** Programs that sign in with an Ed25519 key of their own, and share no secret with the server. */
export class Agents {
  constructor(
    private readonly db: Database,
    /** The `aud` that tokens must have, so that a token made for another server is no use here. */
    readonly audience: string,
  ) {}

  /** Registers a public key, given a token that its private key signed. Repeating it is harmless. */
  async register(body: unknown, name: string): Promise<User> {
    const { key, proof } = parseOptions(registration, body);
    const thumbprint = await calculateJwkThumbprint(jwkOf(key.x));
    await this.verify(proof, key.x, thumbprint);
    const id = `agent:${thumbprint}`;
    await addAgent(this.db, { id, key: key.x, name, created_at: Date.now(), revoked_at: null });
    return ((await this.bearerOf(proof)) as Bearer).user;
  }

  /** The agent that signed a token, or nothing if its key is unknown. Throws on a bad token. */
  async bearerOf(token: string): Promise<Bearer | undefined> {
    const thumbprint = claimedKey(token);
    if (!thumbprint) return undefined;
    const id = `agent:${thumbprint}`;
    const agent = await findAgent(this.db, id);
    if (!agent) return undefined;
    await this.verify(token, agent.key, thumbprint);
    if (agent.revoked_at !== null) throw refused("its key is revoked");
    return { user: { id, name: agent.name, kind: "agent" } };
  }

  private async verify(token: string, x: string, subject: string): Promise<void> {
    const expected = {
      algorithms: ALGORITHMS,
      audience: this.audience,
      subject,
      requiredClaims: ["exp"],
      clockTolerance: SKEW_SECONDS,
    };
    const { payload } = await importJWK(jwkOf(x), "EdDSA")
      .then((key) => jwtVerify(token, key, expected))
      .catch((error: Error) => {
        throw refused(error.message);
      });
    const now = Date.now() / 1000;
    // The tolerance is meant for `nbf`, but jose grants it to `exp` too.
    if ((payload.exp as number) <= now) throw refused('its "exp" has passed');
    const start = payload.iat ?? now + SKEW_SECONDS;
    if (start > now + SKEW_SECONDS) throw refused('its "iat" is in the future');
    if ((payload.exp as number) - start > AGENT_TOKEN_SECONDS) {
      throw refused(`it lasts longer than ${AGENT_TOKEN_SECONDS} seconds`);
    }
  }
}
