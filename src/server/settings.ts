import { z } from "zod";
import { parseOptions } from "../engine/terms.ts";
import { DEFAULT_LIMITS, type Limits } from "../process/limits.ts";
import { STARTING_CHIPS } from "../store/store.ts";
import { loadEnvFile } from "./env-file.ts";

const wholeNumber = (min: number, max = Number.MAX_SAFE_INTEGER) => {
  const problem = `must be a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : " up"}`;
  return z.coerce.number(problem).int(problem).min(min, problem).max(max, problem);
};
const matching = (pattern: RegExp, form: string) =>
  z.string().trim().regex(pattern, `must ${form}`);

/** Whether a database's driver would read an address as it is meant. PostgreSQL's may have no host. */
const isWellFormed = (url: string) =>
  url.startsWith("sqlite:") || (!url.includes("#") && URL.canParse(url.replace("@/", "@host/")));

const address = (pattern: RegExp, form: string) =>
  z
    .string()
    .transform((url) => url.trim().replace(/^sqlite:\s+/, "sqlite:"))
    .refine((url) => pattern.test(url), { error: `must ${form}`, abort: true })
    .refine(
      isWellFormed,
      "is not a valid address. In a password, write # as %23, / as %2F and ? as %3F",
    )
    .refine(
      (url) => !/^sqlite:(\/\/)?~/.test(url),
      "has a ~, which only a shell expands. Write the whole path",
    );

const webAddress = z
  .string()
  .trim()
  .refine(
    (url) => /^https?:\/\/[^/@]+(\/|$)/.test(url) && URL.canParse(url),
    "must be an http:// or https:// address, with no password",
  );

const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^\s/?#@*]+$/;

/** An origin as a browser sends it. `URL` knows those of the web, but not `capacitor://localhost`. */
function originOf(typed: string): string {
  const origin = typed.trim().toLowerCase().replace(/\/$/, "");
  const isBare = ORIGIN.test(origin) && /^https?:/.test(origin) && URL.canParse(origin);
  return isBare ? new URL(origin).origin : origin;
}

const origins = z
  .string()
  .transform((list) => list.split(",").flatMap((origin) => originOf(origin) || []))
  .refine(
    (list) => list.every((origin) => ORIGIN.test(origin)),
    "must be origins such as https://example.com, with commas between them",
  );

/** A directive's name and its sources. A keyword such as `self` counts only in single quotes. */
const DIRECTIVE =
  /^([a-z-]+(\s+(?!(self|none|strict-dynamic|[\w-]*unsafe-[\w-]+)(\s|$))[!-+\--~]+)*)?$/;

const policy = z
  .string()
  .refine(
    (text) => text.split(";").every((directive) => DIRECTIVE.test(directive.trim())),
    "must be directives such as img-src https://example.com, with semicolons between them and keywords in single quotes",
  );

/**
 * A file `.env` in the working directory, with a `NAME=value` on each line, supplies the variables
 * that the environment lacks.
 */
const SETTINGS = {
  /** The port to listen on. With 0, the system picks a free one. */
  port: wholeNumber(0, 65_535).default(2567),
  /** The address to listen on. Set it to `0.0.0.0` to let other machines connect. */
  host: z.string().trim().default("127.0.0.1"),
  /**
   * The database, as `sqlite:PATH` or `postgres://...`. In a password, write `#` as `%23`. For
   * PostgreSQL, `sslmode=require` encrypts the connection, and `sslmode=verify-full` also checks
   * the certificate.
   *
   * A server creates and migrates its tables when it starts, and refuses a database from a newer
   * version of Facedown. Another program can share the database: if it has a table with one of
   * Facedown's names, such as `settings`, all of Facedown's tables get the prefix `facedown_`.
   */
  databaseUrl: address(
    /^(sqlite:.|postgres(ql)?:\/\/)/,
    "be sqlite:PATH or postgres://...",
  ).default("sqlite:data/facedown.db"),
  /**
   * The Redis through which several processes work as one server, as `redis://...` or
   * `rediss://...`. The database must then be PostgreSQL. Without Redis, a second process on the
   * same database refuses to start.
   *
   * Deployments can share one Redis, because the names of all keys and channels start with a hash
   * that identifies the database. A copy of PostgreSQL's own files, such as a disk snapshot, has
   * the same hash, so give such a copy a Redis of its own.
   */
  redisUrl: address(/^rediss?:\/\//, "be redis://... or rediss://...").optional(),
  /**
   * Where clients reach this particular process in a cluster, as `host:port` or `host/path` with no
   * scheme. A client opens its WebSocket there, and uses `wss` if it made its first call with
   * `https`.
   */
  publicAddress: matching(
    /^(?!\w+:\/\/)\S+$/,
    "be host:port or host/path, with no scheme",
  ).optional(),
  /**
   * The secret that signs guests' tokens, of at least 32 characters. By default, one is made on the
   * first start and kept in the database.
   *
   * A different secret would cut every guest off from their matches and chips, so a server refuses
   * to start if this setting was changed, added or removed since the last start. To change it on
   * purpose, stop the servers and run `facedown reset-token-secret`.
   */
  tokenSecret: z.string().min(32, "must have at least 32 characters").optional(),
  /**
   * The token that opens `/metrics` and `/monitor`, which are closed without it. It must have at
   * least 16 characters. Send it as a bearer token, or type it as the password when a browser asks.
   */
  operatorToken: matching(/^\S{16,}$/, "have at least 16 characters, and no spaces").optional(),
  /**
   * The bearer token that opens the routes under `/admin` and the operator's page at `/admin/`,
   * which are closed without it. It must have at least 16 characters, and differ from
   * `OPERATOR_TOKEN`.
   */
  adminToken: matching(/^\S{16,}$/, "have at least 16 characters, and no spaces").optional(),
  /**
   * The address to which events, such as the end of a match, are posted. It needs `WEBHOOK_SECRET`.
   * An event is sent again unless the answer has a 2xx status and comes within ten seconds.
   * Redirects are not followed.
   */
  webhookUrl: webAddress.optional(),
  /**
   * The secret that signs each posted event, in the Standard Webhooks format. It is `whsec_`
   * followed by at least 16 random bytes in base64.
   */
  webhookSecret: matching(
    /^(whsec_)?(?=.{22})([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/,
    "be whsec_ and then 16 or more random bytes in base64",
  ).optional(),
  /**
   * The address of an OpenID provider's public keys. With `AUTH_ISSUER` and `AUTH_AUDIENCE`, it
   * lets users sign in with that provider's tokens. A token must have `exp` and `sub`. Its user's
   * id is `user:SUB`, and their name comes from `name`, `preferred_username` or `nickname`.
   *
   * The keys are fetched again every ten minutes, and whenever a token names an unknown key. While
   * the provider is down, the known keys stay in use, and a user whose token has an unknown key is
   * told to try again.
   */
  authJwksUrl: webAddress.optional(),
  /** The `iss` claim that the OpenID provider's tokens must have. */
  authIssuer: z.string().trim().optional(),
  /** The `aud` claim that the OpenID provider's tokens must have. */
  authAudience: z.string().trim().optional(),
  /**
   * The other sites whose pages may use the server, over both HTTP and WebSockets, and may show its
   * page in a frame. Put commas between them. An app's own origin, such as `capacitor://localhost`,
   * can be one. By default every site may use the server, and none may frame its page.
   */
  allowedOrigins: origins.optional(),
  /**
   * Sources to add to those that the page may load, written as in the header: `img-src
   * https://cdn.example.com`. By default the page may run only the server's own scripts.
   */
  contentSecurityPolicy: policy.optional(),
  /**
   * How many proxies stand in front of the server. The limits then take a client's address from
   * what the outermost of them added to `X-Forwarded-For`. With 0 they use the socket's address and
   * ignore the header, because any client can write it.
   */
  trustProxy: z
    .preprocess((text) => ({ true: 1, false: 0 })[String(text)] ?? text, wholeNumber(0, 10))
    .default(0),
  /**
   * Whether anyone may sign in as a guest or register as an agent. With `false`, the server admits
   * only users who have an account and agents that are already registered.
   */
  guests: z.string().trim().pipe(z.stringbool("must be true or false")).default(true),
  /** How many chips the bank gives each new user. */
  startingChips: wholeNumber(0, 1e9).default(STARTING_CHIPS),
  /**
   * A user who has fewer chips than this can ask for this many, once a day. By default it is a
   * tenth of `STARTING_CHIPS`, and 0 turns refills off.
   */
  refillChips: wholeNumber(0, 1e9).optional(),
  /**
   * How much to log: `silent`, `fatal`, `error`, `warn`, `info`, `debug` or `trace`. Only `debug`
   * and `trace` include the message of an error that a game's code threw, because it could name a
   * hidden card. While standard output cannot be written, lines are lost and play goes on.
   */
  logLevel: z
    .enum(["silent", "fatal", "error", "warn", "info", "debug", "trace"])
    .default("info") as z.ZodType<string>,
};

/**
 * How a server is set up. Each setting has an environment variable, and a value in code overrides
 * it. An empty variable counts as unset.
 */
export type Settings = { [Name in keyof typeof SETTINGS]: z.output<(typeof SETTINGS)[Name]> } & {
  limits: Limits;
};

/** Settings as code gives them. */
export type GivenSettings = Partial<Omit<Settings, "limits">> & { limits?: Partial<Limits> };

const parse = (name: string, schema: z.ZodType, value: unknown) =>
  parseOptions(z.object({ [name]: schema }), { [name]: value })[name];

const variableOf = (name: string) => name.replace(/[A-Z]/g, "_$&").toUpperCase();

/** Settings that are of no use without each other. */
const TOGETHER: (keyof Settings)[][] = [
  ["webhookUrl", "webhookSecret"],
  ["authJwksUrl", "authIssuer", "authAudience"],
];

function environment(): NodeJS.ProcessEnv {
  loadEnvFile();
  return process.env;
}

/** Reads the settings. Throws, naming the variable, on one that is wrong. */
export function readSettings(given: GivenSettings = {}, variables = environment()): Settings {
  function read(name: string, schema: z.ZodType, inCode: object = {}, prefix = "") {
    const variable = prefix + variableOf(name);
    const own = Reflect.get(inCode, name);
    // An address or a policy in code has often come from the environment, so it gets the same checks.
    if (own !== undefined && /(Url|Policy)$/.test(name)) return [name, parse(name, schema, own)];
    const text = variables[variable]?.trim() ? variables[variable] : undefined;
    const parsed = parse(variable, schema, text);
    return [name, own ?? parsed];
  }
  const limits = Object.entries(DEFAULT_LIMITS).map(([name, usual]) =>
    read(name, wholeNumber(1).default(usual), given.limits, "LIMIT_"),
  );
  const others = Object.entries(SETTINGS).map(([name, schema]) => read(name, schema, given));
  const settings: Settings = { ...Object.fromEntries(others), limits: Object.fromEntries(limits) };
  if (settings.redisUrl !== undefined && settings.databaseUrl.startsWith("sqlite:")) {
    throw new Error("REDIS_URL needs a postgres:// DATABASE_URL: SQLite is for one process");
  }
  for (const names of TOGETHER) {
    if (new Set(names.map((name) => settings[name] === undefined)).size > 1) {
      throw new Error(`${names.map(variableOf).join(", ")}: set all of these, or none`);
    }
  }
  if (settings.adminToken !== undefined && settings.adminToken === settings.operatorToken) {
    throw new Error("ADMIN_TOKEN must not be the same as OPERATOR_TOKEN, which only looks");
  }
  return settings;
}
