import { build, isBuilt } from "./build.js";
import { install, lacksPackages, lacksSqlite } from "./install.js";
import { alone } from "./lock.js";

const lacksAny = (tools = true) => lacksPackages(tools) || lacksSqlite();

async function buildIfStale() {
  if (!isBuilt()) await build();
}

async function installAndBuild() {
  await install();
  await buildIfStale();
}

/** Each takes the lock only if there is work, so a checkout that is ready may be read-only. */
const GOALS = {
  /** Every package is installed. */
  install: () => lacksAny() && alone(install),
  /** Every package is installed, and dist/ is up to date. */
  all: () => (!isBuilt() || lacksAny()) && alone(installAndBuild),
  /** The command can run. Once it is built, `npm prune --omit=dev` may take the tools away. */
  run: () => (!isBuilt() || lacksAny(false)) && alone(installAndBuild),
  /** dist/ is built again, whatever it holds. */
  rebuild: () => alone(() => install().then(build)),
  /** What npm runs after an install, which is all that builds a copy that comes from git. */
  prepare() {
    if (process.env.FACEDOWN_SETTING_UP || isBuilt()) return false;
    if (!lacksPackages(true)) return alone(buildIfStale);
    return console.error('Facedown is not built, as its tools are absent. "npm start" builds it.');
  },
};

/**
 * Brings the checkout to a goal, or ends the process with the reason why not.
 * @param {string} goal
 */
export async function setUp(goal) {
  try {
    const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
    if (major < 20 || (major === 20 && minor < 19)) {
      throw new Error(`Node 20.19 or later is needed, and this is ${process.version}.`);
    }
    if (!Object.hasOwn(GOALS, goal)) {
      throw new Error(`There is no goal "${goal}". Choose from ${Object.keys(GOALS).join(", ")}.`);
    }
    await GOALS[/** @type {keyof typeof GOALS} */ (goal)]();
  } catch (error) {
    console.error(`facedown: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
