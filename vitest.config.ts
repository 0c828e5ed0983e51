import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Signs that a file changes or measures something that belongs to its whole process. */
const NEEDS_OWN_PROCESS =
  /\bvi\.(mock|doMock|stub|useFakeTimers)|await mount\(|"@colyseus\/(testing|tools)"|"node:v8"|@own-process/;

/** These take longest, so they start first. Otherwise the run would end with one core idle. */
const SLOW = [
  /soak/,
  /\/(cluster|loadtest|browser)\//,
  /\/(recovery|operating|cli)\/|releases|reference|games\./,
];

const root = import.meta.dirname;
const files = readdirSync(join(root, "test"), { recursive: true, encoding: "utf8" })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((file) => file.endsWith(".test.ts") && !file.startsWith("test/package/"));
const isolated = files.filter((file) =>
  NEEDS_OWN_PROCESS.test(readFileSync(join(root, file), "utf8")),
);

class SlowFirst extends BaseSequencer {
  override async sort(specifications: TestSpecification[]) {
    // Vitest ends a shared process when the next file is isolated, so the projects stay apart.
    const rank = ({ project, moduleId }: TestSpecification) =>
      project.config.isolate ? -1 : [...SLOW, /./].findIndex((slow) => slow.test(moduleId));
    return (await super.sort(specifications)).sort((one, other) => rank(one) - rank(other));
  }
}

/** What the package's tests have in common with the others. */
export const common = {
  globalSetup: "test/support/build.ts",
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 10 } },
};

const { globalSetup, ...limits } = common;

const project = (name: string, test: object) => ({
  resolve: { tsconfigPaths: true },
  test: {
    ...limits,
    name,
    // These tests reach only loopback, and each Node that starts would parse the certificates.
    env: { NODE_EXTRA_CA_CERTS: "" },
    ...test,
  },
});

export default defineConfig({
  test: {
    globalSetup,
    // Many tests wait for servers and clocks, so one more worker than cores keeps those busy.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    projects: [
      project("isolated", { include: isolated }),
      // Importing the server takes longer than most files' tests, so these files share processes.
      project("shared", {
        include: ["test/**/*.test.ts"],
        exclude: ["test/package/**", ...isolated],
        isolate: false,
      }),
    ],
  },
});
