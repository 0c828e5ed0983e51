import { ErrorCode, ServerError } from "@colyseus/core";
import { OptionsError } from "../engine/terms.ts";

/** Turns a join down for a reason that trying again would not change. */
export const refused = (message: string) => new ServerError(ErrorCode.APPLICATION_ERROR, message);

/** Turns a join down for now. `facedown/client` tries again on this code. */
export const notNow = (message: string) => new ServerError(ErrorCode.MATCHMAKE_UNHANDLED, message);

/** Turns a join down with the status on which a proxy tries another process. */
export const notHere = (message = "The server is shutting down. Try again.") =>
  new ServerError(503, message);

/** What a client may be told of an error. Nothing, if it is a fault that belongs in the log. */
export function joinErrorOf(error: unknown): ServerError | undefined {
  if (error instanceof ServerError) return error;
  return error instanceof OptionsError ? refused(error.message) : undefined;
}
