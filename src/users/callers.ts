import type { User } from "../engine/input.ts";
import { type Allowance, type Limits, pastLimit } from "../process/limits.ts";
import { RefusedError } from "../protocol/errors.ts";
import type { Identity, Visitor } from "./identity.ts";

/** What a request says about who sent it. */
export interface Credentials {
  token: string | undefined;
  /** The client's IP address, if it is known for certain. */
  address: string | undefined;
}

/**
 * The token in an `Authorization` header. A header of another form is taken whole, and so is refused
 * as a bad token. Only `Basic` is ignored, since a browser sends that for a proxy's password.
 */
export function tokenIn(header: string | null | undefined): string | undefined {
  if (!header || /^basic /i.test(header)) return undefined;
  return header.replace(/^bearer( +|$)/i, "") || undefined;
}

/** Finds out who is behind a request or a join, and applies the limit on requests to them. */
export class Callers {
  constructor(
    readonly identity: Identity,
    private readonly requests: Allowance,
    private readonly limits: Limits,
  ) {}

  /** The user who made a request, or nothing if it came with no token. */
  async of({ token, address }: Credentials): Promise<User | undefined> {
    const user = token ? await this.identity.userOf(token) : undefined;
    await this.spend(`read ${user?.id ?? address}`);
    return user;
  }

  /** Who is joining a match. With no token, a new guest of this name. */
  async joining({ token, address }: Credentials, name?: string): Promise<Visitor> {
    if (!token) return this.identity.newGuest(name, address);
    const user = await this.identity.userOf(token);
    await this.spend(`join ${user.id}`);
    return { user };
  }

  /** Counts a look-up of a table's code. It goes by address, since a guesser can be many guests. */
  async countGuess(address: string | undefined): Promise<void> {
    if (address !== undefined) await this.spend(`code ${address}`);
  }

  private async spend(key: string): Promise<void> {
    if (await this.requests.take(key)) return;
    throw new RefusedError(pastLimit(this.limits, "requestsPerMinute", "Too many requests"));
  }
}
