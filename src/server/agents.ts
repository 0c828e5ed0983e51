import {
  calculateJwkThumbprint,
  decodeJwt,
  decodeProtectedHeader,
  importJWK,
  jwtVerify,
} from "jose";
import { z } from "zod";
import type { User } from "../engine/input.ts";
import { parseOptions } from "../engine/terms.ts";
import type { Database } from "../store/tables.ts";
import { HttpError } from "./http-error.ts";

/** The longest that an agent's token may last. */
export const AGENT_TOKEN_SECONDS = 300;
/** How far an agent's clock may run ahead of ours. */
const SKEW_SECONDS = 30;
/** Two names for one algorithm. */
const ALGORITHMS = ["EdDSA", "Ed25519"];

const registration = z.object({
  key: z.looseObject({
    kty: z.literal("OKP"),
    crv: z.literal("Ed25519"),
    x: z.string().regex(/^[\w-]{43}$/, "must be 32 bytes in base64url"),
    d: z.undefined("is the private key: never send it").optional(),
  }),
  proof: z.string(),
});

const refused = (problem: string) =>
  new HttpError(401, `The agent's token is refused: ${problem}.`);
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
  /** What a token must name as its `aud`, so that no other server can pass it on to this one. */
  readonly audience: string;
  private readonly db: Database;

  constructor(db: Database, audience: string) {
    this.db = db;
    this.audience = audience;
  }

  /** Registers a public key, given a token that its private key signed. Doing it again is no harm. */
  async register(body: unknown, name: string): Promise<User> {
    const { key, proof } = parseOptions(registration, body);
    const thumbprint = await calculateJwkThumbprint(jwkOf(key.x));
    await this.verify(proof, key.x, thumbprint);
    await this.db
      .insertInto("agents")
      .values({
        id: `agent:${thumbprint}`,
        key: key.x,
        name,
        created_at: Date.now(),
        revoked_at: null,
      })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return (await this.userOf(proof)) as User;
  }

  /** The agent that signed a token. Nothing if it names no registered key; throws if it is bad. */
  async userOf(token: string): Promise<User | undefined> {
    const thumbprint = claimedKey(token);
    if (!thumbprint) return undefined;
    const id = `agent:${thumbprint}`;
    const agent = await this.db
      .selectFrom("agents")
      .selectAll()
      .where("id", "=", id)
      .executeTakeFirst();
    if (!agent) return undefined;
    await this.verify(token, agent.key, thumbprint);
    if (agent.revoked_at !== null) throw refused("its key is revoked");
    return { id, name: agent.name, kind: "agent" };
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
    const start = Math.min(payload.iat ?? Number.POSITIVE_INFINITY, now + SKEW_SECONDS);
    if ((payload.exp as number) - start > AGENT_TOKEN_SECONDS) {
      throw refused(`it lasts longer than ${AGENT_TOKEN_SECONDS} seconds`);
    }
  }
}

/** Refuses an agent's key from now on, for good. Says whether there is such an agent. */
export async function revokeAgent(db: Database, id: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("agents")
    .set({ revoked_at: Date.now() })
    .where("id", "=", id)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}
