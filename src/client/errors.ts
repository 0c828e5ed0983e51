import type { ServerError } from "@colyseus/sdk";
import type { Cause } from "../engine/causes.ts";
import type { Refusal } from "../engine/refusal.ts";

/** A join that failed. To translate it, look up its `cause`, and fill in its `params`. */
export class JoinError extends Error {
  override name = "JoinError";
  /** The number that the stock client reports. */
  readonly code: number;
  /** It is missing if the server did not answer, or is an app that only mounts Facedown. */
  declare readonly cause: Cause | undefined;
  readonly params: NonNullable<Refusal["params"]>;

  constructor({ message, code, data }: ServerError) {
    super(message, { cause: data?.cause });
    this.code = code;
    this.params = data?.params ?? {};
  }
}
