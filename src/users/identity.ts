import { createHash, randomBytes, randomInt, type webcrypto } from "node:crypto";
import { jwtVerify, SignJWT } from "jose";
import { because } from "../engine/causes.ts";
import type { User } from "../engine/input.ts";
import type { Refusal } from "../engine/refusal.ts";
import { type Allowance, type Limits, pastLimit } from "../process/limits.ts";
import { HttpError, RefusedError, refused } from "../protocol/errors.ts";
import type { Database } from "../store/tables.ts";
import {
  linkAccount,
  putTransfer,
  type Restrictions,
  restrictionsOf,
  takeTransfer,
  userOfAccount,
} from "../store/users.ts";
import type { Agents } from "./agents.ts";
import { newCode, typedCode } from "./codes.ts";
import { asLine, readLine } from "./text.ts";

/** One of a studio's users. With `issuedAt`, in epoch milliseconds, we can revoke the token too. */
type Member = { id: string; name: string; issuedAt?: number } | null | undefined;

/** An operator's own check: the user whom a token stands for, or nothing if it is not valid. */
export type Authenticate = (token: string) => Promise<Member> | Member;

/** Who is joining. A guest who was made for this join has a `token`, which they have yet to get. */
export interface Visitor {
  user: User;
  token?: string;
}

/** Whose a token is, and when it was issued. One that does not say counts as issued just now. */
export interface Bearer {
  user: User;
  issuedAt?: number | undefined;
}

/** What identifying users depends on. */
export interface IdentityOptions {
  db: Database;
  /** Signs guests' tokens. */
  secret: string;
  guests: boolean;
  /** The checks of a studio's own tokens, which are tried in turn. */
  accounts: Authenticate[];
  limits: Limits;
  signIns: Allowance;
  agents: Agents;
}

const AUDIENCE = "facedown:guest";
const MAX_VERIFIED = 2000;
const TRANSFER = { letters: 12, ms: 600_000 };

const hashOf = (code: string) => createHash("sha256").update(typedCode(code)).digest("hex");

/** Whether a user is a guest, who has nothing but their token. */
export const isGuest = (id: string): boolean => id.startsWith("guest:");

/** Why a user may not use a token, or a connection, from some time. */
export function whyShutOut(
  restrictions: Restrictions | undefined,
  since = Infinity,
): Refusal | undefined {
  if (restrictions?.banned) return because("banned");
  return since <= (restrictions?.revoked_at ?? -1) ? because("bad-token") : undefined;
}

/** Makes guests, and finds out whose a token is. Nothing is stored about a guest. */
export class Identity {
  readonly agents: Agents;
  /** A cache of guests by token. Their tokens never expire, so it cannot go stale. */
  private readonly verified = new Map<string, Bearer>();
  private readonly key: Promise<webcrypto.CryptoKey>;

  constructor(private readonly options: IdentityOptions) {
    this.agents = options.agents;
    const algorithm = { name: "HMAC", hash: "SHA-256" };
    this.key = crypto.subtle.importKey("raw", Buffer.from(options.secret), algorithm, false, [
      "sign",
      "verify",
    ]);
  }

  /** A new guest. Their token does not expire, since it is the only way to their matches and chips. */
  async newGuest(givenName: unknown, address: string | undefined): Promise<Required<Visitor>> {
    const name = await this.admitNew(givenName, address);
    const id = `guest:${randomBytes(12).toString("base64url")}`;
    return this.sign({ id, name: name || `Guest ${randomInt(1000, 10_000)}`, kind: "person" });
  }

  /** A token for the same guest under another name. Seats that they hold keep the old one. */
  async rename(user: User, givenName: unknown): Promise<Required<Visitor>> {
    if (!isGuest(user.id)) throw new HttpError(400, "Only a guest can be renamed.");
    const name = readLine(givenName, "name", "nameLength", this.options.limits);
    if (typeof name !== "string") throw new RefusedError(name);
    return this.sign({ ...user, name });
  }

  /** A new agent, from the body of `POST /auth/agent`. */
  async newAgent(body: { name?: unknown } | undefined, address: string | undefined): Promise<User> {
    return this.agents.register(body, (await this.admitNew(body?.name, address)) || "Agent");
  }

  /** The user whom a token stands for. Throws if there is none, or if they are shut out. */
  async userOf(token: string): Promise<User> {
    const bearer =
      (await this.guestOf(token)) ??
      (await this.agents.bearerOf(token)) ??
      (await this.accountHolderOf(token));
    if (!bearer) throw refused("bad-token");
    await this.checkRestrictions(bearer);
    return bearer.user;
  }

  /** Makes the account that a studio's token stands for the same user as a guest, from now on. */
  async link(guest: User, token: string): Promise<void> {
    if (!isGuest(guest.id)) throw new HttpError(400, "Only a guest can link an account.");
    const account = await this.accountOf(token);
    if (!account) throw refused("bad-token");
    await this.checkRestrictions(account);
    if (!(await linkAccount(this.options.db, account.user.id, guest.id))) {
      throw refused("account-taken");
    }
  }

  /** A code with which another device can become this guest, once and for a short time. */
  async offerTransfer({ id, name }: User): Promise<{ code: string; expiresAt: number }> {
    if (!isGuest(id)) throw new HttpError(400, "Only a guest needs a code: sign in there instead.");
    const [code, expiresAt] = [newCode(TRANSFER.letters), Date.now() + TRANSFER.ms];
    await putTransfer(this.options.db, {
      code: hashOf(code),
      user: id,
      name,
      expires_at: expiresAt,
    });
    return { code, expiresAt };
  }

  /** The guest whom a code of `offerTransfer` stands for, with a token. */
  async redeemTransfer(code: string, address: string | undefined): Promise<Required<Visitor>> {
    await this.admitNew("", address);
    const row = await takeTransfer(this.options.db, hashOf(code));
    if (!row || row.expires_at < Date.now()) throw refused("bad-code");
    const user: User = { id: row.user, name: row.name, kind: "person" };
    await this.checkRestrictions({ user, issuedAt: row.expires_at - TRANSFER.ms });
    return this.sign(user);
  }

  /** A guest's token, issued at a time in epoch milliseconds. */
  async sign(user: User, at = Date.now()): Promise<Required<Visitor>> {
    const claims = new SignJWT({ sub: user.id, aud: AUDIENCE, name: user.name, iat: at / 1000 });
    const token = await claims.setProtectedHeader({ alg: "HS256" }).sign(await this.key);
    // Its first use is likely to follow at once.
    this.remember(token, user, at);
    return { user, token };
  }

  private remember(
    token: string,
    { id, name }: Pick<User, "id" | "name">,
    issuedAt: number,
  ): Bearer {
    const bearer: Bearer = { user: { id, name, kind: "person" }, issuedAt };
    if (this.verified.size >= MAX_VERIFIED) this.verified.clear();
    this.verified.set(token, bearer);
    return bearer;
  }

  private async checkRestrictions({ user, issuedAt }: Bearer): Promise<void> {
    const refusal = whyShutOut(await restrictionsOf(this.options.db, user.id), issuedAt);
    if (refusal) throw new RefusedError(refusal);
  }

  /** Throws unless a stranger may become a user now. Gives their name, which may be empty. */
  private async admitNew(givenName: unknown, address: string | undefined): Promise<string> {
    const { guests, limits, signIns } = this.options;
    if (!guests) throw refused("no-guests");
    const name = readLine(givenName ?? "", "name", "nameLength", limits, true);
    if (typeof name !== "string") throw new RefusedError(name);
    if (address !== undefined && !(await signIns.take(address))) {
      throw new RefusedError(pastLimit(limits, "signInsPerMinute", "Too many sign-ins"));
    }
    return name;
  }

  private async guestOf(token: string): Promise<Bearer | undefined> {
    if (!this.options.guests) return undefined;
    const known = this.verified.get(token);
    if (known) return known;
    const expected = { algorithms: ["HS256"], audience: AUDIENCE };
    const verified = await jwtVerify(token, await this.key, expected).catch(() => undefined);
    if (!verified) return undefined;
    const { sub, name, iat = 0 } = verified.payload;
    return this.remember(token, { id: String(sub), name: String(name) }, Math.round(iat * 1000));
  }

  /** The studio's account that a token stands for, under the account's own id. */
  private async accountOf(token: string): Promise<Bearer | undefined> {
    const { accounts, limits } = this.options;
    for (const authenticate of accounts) {
      const member = await authenticate(token);
      if (!member) continue;
      if (typeof member.id !== "string" || member.id === "") {
        throw new TypeError("authenticate() must give a user whose id is a string");
      }
      const name = [...asLine(String(member.name))].slice(0, limits.nameLength).join("");
      // The prefix keeps an operator's ids apart from those that we make.
      return { user: { id: `user:${member.id}`, name, kind: "person" }, issuedAt: member.issuedAt };
    }
    return undefined;
  }

  private async accountHolderOf(token: string): Promise<Bearer | undefined> {
    const account = await this.accountOf(token);
    if (!account) return undefined;
    const id = await userOfAccount(this.options.db, account.user.id, account.user.id);
    // Tokens that were revoked before the account was linked stay revoked.
    const own =
      id === account.user.id ? undefined : await restrictionsOf(this.options.db, account.user.id);
    if (own && whyShutOut({ ...own, banned: 0 }, account.issuedAt)) return undefined;
    return { ...account, user: { ...account.user, id } };
  }
}
