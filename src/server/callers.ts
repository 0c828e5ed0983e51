import { type AuthContext, ErrorCode, getBearerToken, ServerError } from "@colyseus/core";
import type { Request } from "express";
import type { User } from "../engine/input.ts";
import type { Visitor } from "../room/host.ts";
import { type Allowance, type Limits, pastLimit } from "../room/limits.ts";
import { HttpError } from "./http-error.ts";
import type { Identity } from "./identity.ts";

/** Finds out who is behind a request or a join, and holds them to their allowance. */
export class Callers {
  readonly identity: Identity;
  private readonly requests: Allowance;
  private readonly limits: Limits;

  constructor(identity: Identity, requests: Allowance, limits: Limits) {
    this.identity = identity;
    this.requests = requests;
    this.limits = limits;
  }

  /** The user who made a request, or nothing if it came with no token. */
  async of(request: Request): Promise<User | undefined> {
    const token = getBearerToken(request.headers.authorization ?? "");
    const user = token ? await this.identity.userOf(token) : undefined;
    await this.spend(`read ${user?.id ?? request.ip}`);
    return user;
  }

  /** The user who made a request that needs one. */
  async signedIn(request: Request): Promise<User> {
    const user = await this.of(request);
    if (!user) throw new HttpError(401, "Send your token as `Authorization: Bearer TOKEN`.");
    return user;
  }

  /** Who is joining a match. With no token, a new guest. */
  async joining(context: AuthContext | undefined, name: string | undefined): Promise<Visitor> {
    try {
      // `context.ip` is whatever the headers claim. Only Express knows which proxies to believe.
      const address = (context?.req as Partial<Request> | undefined)?.ip;
      if (!context?.token) return await this.identity.newGuest(name, address);
      const user = await this.identity.userOf(context.token);
      await this.spend(`join ${user.id}`);
      return { user };
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      const codes: Record<number, number> = { 401: ErrorCode.AUTH_FAILED, 429: 429 };
      throw new ServerError(codes[error.status] ?? ErrorCode.APPLICATION_ERROR, error.message);
    }
  }

  private async spend(key: string): Promise<void> {
    if (await this.requests.take(key)) return;
    throw new HttpError(429, pastLimit(this.limits, "requestsPerMinute", "Too many requests"));
  }
}
