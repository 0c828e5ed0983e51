import { getBearerToken } from "@colyseus/core";
import type { Request } from "express";
import type { User } from "../engine/input.ts";
import { HttpError } from "../protocol/errors.ts";
import type { Callers } from "../users/callers.ts";

/** The user who made a request, or nothing if it came with no token. */
export const userOf = (callers: Callers, { headers, ip }: Request): Promise<User | undefined> =>
  callers.of({ token: getBearerToken(headers.authorization ?? ""), address: ip });

/** The user who made a request that needs one. */
export async function signedIn(callers: Callers, request: Request): Promise<User> {
  const user = await userOf(callers, request);
  if (!user) throw new HttpError(401, "Send your token as `Authorization: Bearer TOKEN`.");
  return user;
}
