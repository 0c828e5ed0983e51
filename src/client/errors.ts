import type { ServerError } from "@colyseus/sdk";
import { type Because, because, type Cause } from "../engine/causes.ts";
import type { Refusal } from "../engine/refusal.ts";
import { RefusedError } from "../protocol/errors.ts";

/** A socket that could not be opened, and a proxy's answers for a server that is down. */
const NO_ANSWER = [1006, 502, 504];

/** A join that failed, or a session that closed. To translate it, look up its `cause`, and fill in its `params`. */
export class JoinError extends Error {
  override name = "JoinError";
  /** The number that the stock client reports. */
  readonly code: number;
  /** It is missing if the server is an app that only mounts Facedown. */
  declare readonly cause: Cause | undefined;
  readonly params: NonNullable<Refusal["params"]>;

  constructor({ message, code, data }: Pick<ServerError, "message" | "code" | "data">) {
    const unanswered = typeof code !== "number" || NO_ANSWER.includes(code);
    super(message, { cause: data?.cause ?? (unanswered ? "unreachable" : undefined) });
    this.code = code;
    this.params = data?.params ?? {};
  }
}

/** The error for a cause that the client has found by itself, in its usual words or in others. */
export function joinError(why: Because, message?: string): JoinError {
  const data = because(...why);
  return new JoinError({
    message: message || data.message,
    code: new RefusedError(data).code,
    data,
  });
}
