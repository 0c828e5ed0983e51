import type { MoveOf, Sight } from "facedown";
import type { Direction } from "../../schema/wordshift/words.ts";
import type { Wordshift } from "../../schema/wordshift.ts";
import { type Board, lookOf } from "./board.ts";
import type { Level } from "./level-file.ts";
import { levelCalled } from "./levels.ts";
import { boardOf } from "./rules.ts";
import { layersFrom } from "./search.ts";
import { playTurn } from "./turn.ts";

/** The search plays turns until it has handled about this many pieces: a few milliseconds. */
const SEARCH_EFFORT = 5000;

/** For the look of each board along a level's solution, the steps that are left. */
const routes = new WeakMap<Level, Map<string, Direction[]>>();

function routeOf(level: Level): Map<string, Direction[]> {
  const known = routes.get(level);
  if (known) return known;
  const route = new Map<string, Direction[]>();
  let { board } = level;
  level.solution.forEach((direction, at) => {
    route.set(lookOf(board), level.solution.slice(at));
    board = playTurn(board, direction).board;
  });
  routes.set(level, route);
  return route;
}

/** The first step of the shortest win in sight, whether direct or by way of the level's solution. */
function nextStep(board: Board, level: Level): Direction | undefined {
  const route = routeOf(level);
  let best = route.get(lookOf(board));
  if (best) return best[0];
  for (const layer of layersFrom(board, SEARCH_EFFORT / board.pieces.length)) {
    for (const { look, path, won } of layer) {
      const rest = won ? [] : route.get(look);
      if (rest && (!best || path.length + rest.length < best.length)) best = [...path, ...rest];
    }
  }
  return best?.[0];
}

/**
 * Steps towards a win if it sees one, and otherwise starts again. It never wipes out a partner's
 * work: it passes, and undoes one move only if the level is lost or the partner has passed too.
 */
export function bot({ seat, view, rules }: Sight<Wordshift>): MoveOf<Wordshift> {
  const direction = view.lost ? undefined : nextStep(boardOf(view), levelCalled(rules.level));
  if (direction) return { name: "step", args: { direction } };
  const partnered = view.seats.some(
    (other) => other.seat !== seat && other.kind !== "bot" && other.status === "playing",
  );
  if (!partnered) return { name: "restart", args: {} };
  return { name: view.lost || view.passed ? "undo" : "pass", args: {} };
}
