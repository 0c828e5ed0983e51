import { ErrorCode, type ServerError } from "@colyseus/sdk";
import { joinError } from "./errors.ts";

/** How a client comes by its token, and where it keeps it. */
export interface TokenOptions {
  /**
   * Gives a token when the client has none, or when the server has refused its own, as after it
   * expires. The client then tries once more. If the new token is refused too, or this gives
   * nothing, the request fails and a session closes with the cause `bad-token`. A client that has
   * no token and is given none joins as a new guest. A ban never calls it. If it throws, a session
   * tries again later. It must not make a request through the same client.
   */
  refreshToken?(): Promise<string | undefined> | string | undefined;
  /**
   * In a browser: keeps the token in `localStorage` under this key, so that it outlives a reload.
   * Where a browser forbids that, as it may in a frame, the token lasts until the page is closed.
   */
  storageKey?: string;
}

/** An app that only mounts Facedown answers a join with a code, and no cause. */
function isBadToken(error: unknown): boolean {
  const { code, data } = error as Partial<ServerError>;
  const cause = data?.cause ?? data?.code;
  return typeof cause === "string" ? cause === "bad-token" : code === ErrorCode.AUTH_FAILED;
}

/** A browser may refuse storage, above all to a page in a frame. The token then lasts for the visit. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** One client's token, which is kept and replaced as its options say. */
export class Tokens {
  private token: string | undefined;
  private refreshing: Promise<void> | undefined;

  constructor(
    token: string | undefined,
    private readonly options: TokenOptions,
  ) {
    const key = options.storageKey;
    if (token !== undefined || key === undefined) this.current = token;
    else this.token = withStorage((storage) => storage.getItem(key)) ?? undefined;
  }

  get current(): string | undefined {
    return this.token;
  }

  set current(token: string | undefined) {
    this.token = token;
    const key = this.options.storageKey;
    if (key === undefined) return;
    withStorage((storage) => (token ? storage.setItem(key, token) : storage.removeItem(key)));
  }

  /** Makes a request, and once more with a new token if its own was refused. A second refusal stands. */
  async authorize<T>(request: () => Promise<T>): Promise<T> {
    if (!this.options.refreshToken) return request();
    if (!this.token) return this.refresh().then(request);
    const used = this.token;
    try {
      return await request();
    } catch (error) {
      if (!isBadToken(error)) throw error;
      if (this.token === used) await this.refresh();
      if (this.token === used) throw error;
      return request();
    }
  }

  /** Requests that are refused together share one call. */
  private refresh(): Promise<void> {
    this.refreshing ??= Promise.resolve()
      .then(() => this.options.refreshToken?.())
      .then(
        (token) => {
          if (token) this.current = token;
        },
        (error) => {
          // Whatever it threw must not be taken for a refusal from the server.
          throw Object.assign(joinError(["unreachable"], "The token could not be refreshed."), {
            error,
          });
        },
      )
      .finally(() => {
        this.refreshing = undefined;
      });
    return this.refreshing;
  }
}
