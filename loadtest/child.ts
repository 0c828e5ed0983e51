import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { basename, extname } from "node:path";
import { fileURLToPath } from "node:url";

/** The functions that a child exposes, by name. */
export type Calls = Record<string, (...args: never[]) => unknown>;

interface Answer {
  id: number;
  value?: unknown;
  error?: string;
}

/** A process that we started, and whose exposed functions we can call. */
export interface Child<Exposed extends Calls> {
  call<Name extends keyof Exposed & string>(
    name: Name,
    ...args: Parameters<Exposed[Name]>
  ): Promise<Awaited<ReturnType<Exposed[Name]>>>;
  /** For signals, and for what it says unasked. */
  process: ChildProcess;
  /** Resolves to its exit code. */
  exited: Promise<number | null>;
  stop(): Promise<void>;
}

/** The id under which a child says that it takes calls. */
const EXPOSED = 0;

/** `.js` once built, and `.ts` when run from source. */
const EXTENSION = extname(import.meta.url);

/** Starts a script of this folder, named without its extension. It must call `expose`. */
export function startChild<Exposed extends Calls>(
  script: string,
  env: NodeJS.ProcessEnv = {},
): Child<Exposed> {
  const file = new URL(script + EXTENSION, import.meta.url);
  return forkChild(fileURLToPath(file), { ...process.env, NODE_ENV: "production", ...env });
}

/** The same for any file, and with no environment but the one given. */
export function forkChild<Exposed extends Calls>(
  file: string,
  env: NodeJS.ProcessEnv,
  cwd?: string,
): Child<Exposed> {
  const loader = file.endsWith(".ts") ? ["--import", import.meta.resolve("tsx")] : [];
  const child = fork(file, {
    execArgv: ["--expose-gc", ...loader],
    env,
    cwd,
    serialization: "advanced",
    // Standard output is kept for the report.
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const exited = once(child, "exit").then(([code]) => code);
  const pending = new Map<number, (answer: Answer) => void>();
  const ended = () =>
    `The process ${basename(file, extname(file))} ended (${child.signalCode ?? child.exitCode})`;
  // Not at the first message: where @pm2/io is installed, Colyseus has it send some of its own.
  const exposed = new Promise((ready) => pending.set(EXPOSED, ready));
  child.on("message", (answer: Answer) => pending.get(answer.id)?.(answer));
  child.on("exit", () => {
    for (const [id, settle] of pending) settle({ id, error: ended() });
  });
  let calls = 0;
  return {
    process: child,
    exited,
    async call(name, ...args): Promise<never> {
      await exposed;
      if (child.exitCode !== null || child.signalCode !== null) throw new Error(ended());
      const id = ++calls;
      const { value, error } = await new Promise<Answer>((settle) => {
        pending.set(id, settle);
        // A send fails only if the child is ending, which its exit reports.
        child.send({ id, name, args }, () => {});
      });
      pending.delete(id);
      if (error !== undefined) throw new Error(error);
      return value as never;
    },
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** In a child: answers its parent's calls, and ends when the parent does. */
export function expose<Exposed extends Calls>(functions: Exposed): Exposed {
  process.on("disconnect", () => process.exit(1));
  process.on("message", async ({ id, name, args }: { id: number; name: string; args: never[] }) => {
    try {
      process.send?.({ id, value: await functions[name]?.(...args) });
    } catch (error) {
      process.send?.({ id, error: error instanceof Error ? error.message : String(error) });
    }
  });
  process.send?.({ id: EXPOSED });
  return functions;
}
