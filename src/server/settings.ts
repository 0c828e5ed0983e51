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

/** How each setting is read from its environment variable: `trustProxy` from `TRUST_PROXY`. */
const SETTINGS = {
  port: wholeNumber(0, 65_535).default(2567),
  host: z.string().trim().default("127.0.0.1"),
  databaseUrl: address(
    /^(sqlite:.|postgres(ql)?:\/\/)/,
    "be sqlite:PATH or postgres://...",
  ).default("sqlite:data/facedown.db"),
  redisUrl: address(/^rediss?:\/\//, "be redis://... or rediss://...").optional(),
  /** Where clients reach this very process, as `host:port` or `host/path`. */
  publicAddress: matching(
    /^(?!\w+:\/\/)\S+$/,
    "be host:port or host/path, with no scheme",
  ).optional(),
  /** Signs guests' tokens. By default, one is made on the first start and kept in the database. */
  tokenSecret: z.string().min(32, "must have at least 32 characters").optional(),
  /** Opens `/metrics` and `/monitor` to whoever has it. */
  operatorToken: matching(/^\S{16,}$/, "have at least 16 characters, and no spaces").optional(),
  /** Opens the routes under `/admin` to whoever has it. */
  adminToken: matching(/^\S{16,}$/, "have at least 16 characters, and no spaces").optional(),
  /** Where events are posted. */
  webhookUrl: webAddress.optional(),
  webhookSecret: matching(
    /^(whsec_)?(?=.{22})([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/,
    "be whsec_ and then 16 or more random bytes in base64",
  ).optional(),
  /** An OpenID provider's keys, and the `iss` and `aud` that its tokens must have. */
  authJwksUrl: webAddress.optional(),
  authIssuer: z.string().trim().optional(),
  authAudience: z.string().trim().optional(),
  /** The origins of other pages that may use the server and frame its page. By default all may use it, and none frame it. */
  allowedOrigins: origins.optional(),
  /** Sources to add to the page's policy, written as in the header: `img-src https://cdn.example.com`. */
  contentSecurityPolicy: policy.optional(),
  /** How many proxies are in front of the server. Only their part of `X-Forwarded-For` counts. */
  trustProxy: z
    .preprocess((text) => ({ true: 1, false: 0 })[String(text)] ?? text, wholeNumber(0, 10))
    .default(0),
  /** Whether strangers can become users, as guests or as agents. */
  guests: z.string().trim().pipe(z.stringbool("must be true or false")).default(true),
  /** What the house gives each new user. */
  startingChips: wholeNumber(0, 1e9).default(STARTING_CHIPS),
  /** A user who has fewer can ask for this many, once a day. By default, a tenth of the starting chips. */
  refillChips: wholeNumber(0, 1e9).optional(),
  logLevel: z
    .enum(["silent", "fatal", "error", "warn", "info", "debug", "trace"])
    .default("info") as z.ZodType<string>,
};

/** How a server is set up. Each has an environment variable, and a value in code overrides it. */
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
