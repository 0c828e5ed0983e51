import { randomBytes, randomInt, type webcrypto } from "node:crypto";
import { jwtVerify, SignJWT } from "jose";
import type { User } from "../engine/input.ts";
import { type Allowance, type Limits, pastLimit } from "../process/limits.ts";
import { HttpError } from "../protocol/errors.ts";
import type { Agents } from "./agents.ts";
import { asLine, readLine } from "./text.ts";

/** An operator's own check: the user whom a token stands for, or nothing if it is not valid. */
export type Authenticate = (
  token: string,
) =>
  | Promise<{ id: string; name: string } | null | undefined>
  | { id: string; name: string }
  | null
  | undefined;

/** Who is joining. A guest who was made for this join has a `token`, which they have yet to get. */
export interface Visitor {
  user: User;
  token?: string;
}

/** What identifying users depends on. */
export interface IdentityOptions {
  /** Signs guests' tokens. */
  secret: string;
  guests: boolean;
  authenticate: Authenticate | undefined;
  limits: Limits;
  signIns: Allowance;
  agents: Agents;
}

const AUDIENCE = "facedown:guest";
const MAX_VERIFIED = 2000;

/** Makes guests, and finds out whose a token is. Nothing is stored about a guest. */
export class Identity {
  readonly agents: Agents;
  /** A cache of guests by token. Their tokens never expire, so it cannot go stale. */
  private readonly verified = new Map<string, User>();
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
    if (!user.id.startsWith("guest:")) throw new HttpError(400, "Only a guest can be renamed.");
    const name = readLine(givenName, "name", "nameLength", this.options.limits);
    if (typeof name !== "string") throw new HttpError(400, name.message);
    if (name === "") throw new HttpError(400, "name: is empty.");
    return this.sign({ ...user, name });
  }

  /** A new agent, from the body of `POST /auth/agent`. */
  async newAgent(body: { name?: unknown } | undefined, address: string | undefined): Promise<User> {
    return this.agents.register(body, (await this.admitNew(body?.name, address)) || "Agent");
  }

  /** The user whom a token stands for. Throws if there is none. */
  async userOf(token: string): Promise<User> {
    const user =
      (await this.guestOf(token)) ??
      (await this.agents.userOf(token)) ??
      (await this.memberOf(token));
    if (!user) throw new HttpError(401, "The token is not valid on this server. Sign in again.");
    return user;
  }

  /** Throws unless a stranger may become a user now. Gives their name, which may be empty. */
  private async admitNew(givenName: unknown, address: string | undefined): Promise<string> {
    const { guests, limits, signIns } = this.options;
    if (!guests) throw new HttpError(401, "This server takes no guests: sign in first.");
    const name = readLine(givenName ?? "", "name", "nameLength", limits);
    if (typeof name !== "string") throw new HttpError(400, name.message);
    if (address !== undefined && !(await signIns.take(address))) {
      throw new HttpError(429, pastLimit(limits, "signInsPerMinute", "Too many sign-ins"));
    }
    return name;
  }

  private async sign(user: User): Promise<Required<Visitor>> {
    const claims = new SignJWT({ sub: user.id, aud: AUDIENCE, name: user.name });
    return { user, token: await claims.setProtectedHeader({ alg: "HS256" }).sign(await this.key) };
  }

  private async guestOf(token: string): Promise<User | undefined> {
    if (!this.options.guests) return undefined;
    const known = this.verified.get(token);
    if (known) return known;
    const expected = { algorithms: ["HS256"], audience: AUDIENCE };
    const verified = await jwtVerify(token, await this.key, expected).catch(() => undefined);
    if (!verified) return undefined;
    const { sub, name } = verified.payload;
    const user: User = { id: String(sub), name: String(name), kind: "person" };
    if (this.verified.size >= MAX_VERIFIED) this.verified.clear();
    this.verified.set(token, user);
    return user;
  }

  private async memberOf(token: string): Promise<User | undefined> {
    const { authenticate, limits } = this.options;
    const member = await authenticate?.(token);
    if (!member) return undefined;
    if (typeof member.id !== "string" || member.id === "") {
      throw new TypeError("authenticate() must give a user whose id is a string");
    }
    const name = [...asLine(String(member.name))].slice(0, limits.nameLength).join("");
    // The prefix keeps an operator's ids apart from those that we make.
    return { id: `user:${member.id}`, name, kind: "person" };
  }
}
