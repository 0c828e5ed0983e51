import { z } from "zod";
import { parseOptions } from "../engine/terms.ts";
import { DEFAULT_LIMITS, type Limits } from "../process/limits.ts";
import { STARTING_CHIPS } from "../store/store.ts";

/** How a server is set up. Each has an environment variable, and a value in code overrides it. */
export interface Settings {
  port: number;
  host: string;
  databaseUrl: string;
  redisUrl: string | undefined;
  /** Where clients reach this very process, as `host:port` or `host/path`. */
  publicAddress: string | undefined;
  /** Signs guests' tokens. By default, one is made on the first start and kept in the database. */
  tokenSecret: string | undefined;
  /** Opens `/metrics` and `/monitor` to whoever has it. */
  operatorToken: string | undefined;
  /** The origins of other pages that may use the server. By default, all. */
  allowedOrigins: string[] | undefined;
  /** How many proxies are in front of the server. Only what they add to `X-Forwarded-For` counts. */
  trustProxy: number;
  /** Whether strangers can become users, as guests or as agents. */
  guests: boolean;
  /** What the house gives each new user. */
  startingChips: number;
  logLevel: string;
  limits: Limits;
}

/** Settings as code gives them. */
export type GivenSettings = Partial<Omit<Settings, "limits">> & { limits?: Partial<Limits> };

const whole = (min: number, max = Number.MAX_SAFE_INTEGER) => {
  const problem = `must be a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : " up"}`;
  return z.coerce.number(problem).int(problem).min(min, problem).max(max, problem);
};

/** `messagesPerSecond` is set by `LIMIT_MESSAGES_PER_SECOND`. */
const variableOf = (limit: string) => `LIMIT_${limit.replace(/[A-Z]/g, "_$&").toUpperCase()}`;

const environment = z.object({
  PORT: whole(0, 65_535).default(2567),
  HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: z
    .string()
    .regex(/^(sqlite:.|postgres(ql)?:\/\/)/, "must be sqlite:PATH or postgres://...")
    .default("sqlite:data/facedown.db"),
  REDIS_URL: z
    .string()
    .regex(/^rediss?:\/\//, "must be redis://... or rediss://...")
    .optional(),
  PUBLIC_ADDRESS: z
    .string()
    .regex(/^(?!\w+:\/\/)\S+$/, "must be host:port or host/path, with no scheme")
    .optional(),
  TOKEN_SECRET: z.string().min(32, "must have at least 32 characters").optional(),
  OPERATOR_TOKEN: z
    .string()
    .regex(/^\S{16,}$/, "must have at least 16 characters, and no spaces")
    .optional(),
  ALLOWED_ORIGINS: z
    .string()
    .transform((list) =>
      list
        .split(",")
        .map((origin) => origin.trim().replace(/\/$/, ""))
        .filter(Boolean),
    )
    .refine(
      (origins) =>
        origins.every((origin) => URL.canParse(origin) && new URL(origin).origin === origin),
      "must be origins such as https://example.com, with commas between them",
    )
    .optional(),
  TRUST_PROXY: z
    .preprocess((text) => ({ true: 1, false: 0 })[String(text)] ?? text, whole(0, 10))
    .default(0),
  GUESTS: z.stringbool("must be true or false").default(true),
  STARTING_CHIPS: whole(0, 1e9).default(STARTING_CHIPS),
  LOG_LEVEL: z.enum(["silent", "fatal", "error", "warn", "info", "debug", "trace"]).default("info"),
});

const limitVariables = z.object(
  Object.fromEntries(
    Object.entries(DEFAULT_LIMITS).map(([name, usual]) => [
      variableOf(name),
      whole(1).default(usual),
    ]),
  ),
);

function checkCluster(settings: Settings): Settings {
  if (settings.redisUrl === undefined) return settings;
  if (settings.databaseUrl.startsWith("sqlite:")) {
    throw new Error("REDIS_URL needs a postgres:// DATABASE_URL: SQLite is for one process");
  }
  return settings;
}

/** Reads the settings. Throws, naming the variable, on one that is wrong. */
export function readSettings(given: GivenSettings = {}, variables = process.env): Settings {
  const set = Object.fromEntries(Object.entries(variables).filter(([, value]) => value?.trim()));
  const read = parseOptions(environment, set);
  const readLimits = parseOptions(limitVariables, set);
  const limits = Object.keys(DEFAULT_LIMITS).map((name) => [name, readLimits[variableOf(name)]]);
  return checkCluster({
    port: given.port ?? read.PORT,
    host: given.host ?? read.HOST,
    databaseUrl: given.databaseUrl ?? read.DATABASE_URL,
    redisUrl: given.redisUrl ?? read.REDIS_URL,
    publicAddress: given.publicAddress ?? read.PUBLIC_ADDRESS,
    tokenSecret: given.tokenSecret ?? read.TOKEN_SECRET,
    operatorToken: given.operatorToken ?? read.OPERATOR_TOKEN,
    allowedOrigins: given.allowedOrigins ?? read.ALLOWED_ORIGINS,
    trustProxy: given.trustProxy ?? read.TRUST_PROXY,
    guests: given.guests ?? read.GUESTS,
    startingChips: given.startingChips ?? read.STARTING_CHIPS,
    logLevel: given.logLevel ?? read.LOG_LEVEL,
    limits: { ...Object.fromEntries(limits), ...given.limits },
  });
}
