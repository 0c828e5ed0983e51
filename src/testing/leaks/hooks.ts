// Bots, `imagine` and a room's `present` run outside the rules, and can reach the true state through
// a variable or the room. For a blind viewer, each must give the same in a match and in its twin.

import { randomBot } from "../../bots/bot.ts";
import { seededChance } from "../../engine/chance.ts";
import type { Match } from "../../engine/match.ts";
import type { Viewer } from "../../state/classes.ts";
import { type Fields, same } from "../../state/plain.ts";
import { show, thrown } from "../checks/difference.ts";
import type { Subject } from "../checks/options.ts";
import type { Finding } from "../checks/report.ts";
import type { Pair } from "./pair.ts";
import { leakAt, type Point, pathTo } from "./point.ts";
import { jsonDifference } from "./received.ts";

/** Code of the game's own that the engine does not run. */
export interface Hook {
  /** How a leak's path starts, such as `bots.normal`. */
  name: string;
  /** Whether it is asked only for a seat that has a move to make. Such a hook can be slow. */
  onTurn: boolean;
  ask(match: Match, viewer: Viewer): unknown;
}

/** A difference counts only if it comes out the same this many more times, in a mixed order. */
const MIN_REPEATS = 24;
/** Methods in which a room may send messages of its own. They cannot run without a server. */
const LIFE_CYCLE = ["onCreate", "onJoin", "onDrop", "onReconnect", "onLeave", "onBeforePatch"];

/** Whether a room class has its own version of a method. */
function overrides(Room: new () => object, name: string): boolean {
  // This folder may not import the framework's room. It is the last class up that has `present`.
  let base = Room.prototype;
  while ("present" in Object.getPrototypeOf(base)) base = Object.getPrototypeOf(base);
  return "present" in base && Room.prototype[name] !== base[name];
}

function presentOf(Room: new () => object): Hook {
  let room: { present(view: Fields, viewer: Viewer): void } | undefined;
  const ask = (match: Match, viewer: Viewer) => {
    room ??= new Room() as NonNullable<typeof room>;
    Object.defineProperties(room, {
      match: { value: match, configurable: true },
      state: { get: () => match.view(null), configurable: true },
      now: { value: () => match.position.time, configurable: true },
    });
    const view = match.sentView(viewer);
    room.present(view, viewer);
    return view;
  };
  return { name: "present", onTurn: false, ask };
}

/** The hooks to compare. Bots after the first may search, so only a strict check asks them. */
export function hooksOf({ game, room, bots = {}, strict }: Subject): Hook[] {
  const own = Object.entries(bots).filter(
    ([, bot], at) => bot !== randomBot && (strict || at === 0),
  );
  const { imagine } = game.definition;
  const choosers = [
    ...own.map(([level, bot]) => [`bots.${level}`, bot] as const),
    ...(imagine ? [["imagine", imagine] as const] : []),
  ];
  return [
    ...(room && overrides(room, "present") ? [presentOf(room)] : []),
    ...choosers.map(([name, hook]) => ({
      name,
      onTurn: true,
      ask: (match: Match, seat: Viewer) => hook(match.sight(seat as number), seededChance(name)),
    })),
  ];
}

/** Notes that name the game's own code which a run leaves out. */
export function hooksNotRun({ room, bots = {}, strict }: Subject): string[] {
  const methods = LIFE_CYCLE.filter((name) => room && overrides(room, name));
  const levels = Object.keys(bots).filter((level, at) => at > 0 && bots[level] !== randomBot);
  const notes: string[] = [];
  if (methods.length > 0) {
    notes.push(`Not tested: any message that the room sends from ${methods.join(", ")}.`);
  }
  if (levels.length > 0 && !strict) {
    notes.push(`Not tested: what the bots ${show(levels)} know. A strict check compares them.`);
  }
  return notes;
}

/** Gives a leak, or a note that says why the hook could not be compared, or nothing. */
export async function compareHook(
  hook: Hook,
  pair: Pair,
  point: Point,
  viewer: Viewer,
): Promise<Finding | string | undefined> {
  if (hook.onTurn) {
    if (viewer === null || !point.real.holders[viewer]?.turn) return undefined;
    // A seat's history can hold events that were sent to whoever sat there before.
    if (!same(pair.at(point.real).sight(viewer), pair.at(point.twin).sight(viewer))) {
      return undefined;
    }
  }
  const ask = async (side: "real" | "twin") => {
    if (hook.onTurn) for (const each of pathTo(point)) pair.repeat(each, side);
    return JSON.stringify((await hook.ask(pair.at(point[side]), viewer)) ?? null);
  };
  try {
    const answers = { real: await ask("real"), twin: await ask("twin") };
    const found = jsonDifference(answers.real, answers.twin, hook.name);
    if (!found) return undefined;
    const chance = pair.trace.chance("repeats");
    for (let left = MIN_REPEATS; left > 0; left--) {
      const side = chance.pick(["real", "twin"] as const);
      if ((await ask(side)) === answers[side]) continue;
      return `Not tested: ${hook.name} does not always give the same for the same position.`;
    }
    const advice = hook.onTurn
      ? "It must work only from the sight and the chance that it is given"
      : "The room must add nothing to a view that depends on a secret";
    return leakAt(point, viewer, found, advice);
  } catch (error) {
    return `Not tested: ${hook.name} threw when it was run with no server: ${thrown(error)}`;
  }
}
