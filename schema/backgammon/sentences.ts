import type { EventOf } from "facedown";
import type { Backgammon } from "../backgammon.ts";
import { BAR, OFF } from "./position.ts";
import type { Step } from "./steps.ts";

const points = (count: number) => `${count} ${count === 1 ? "point" : "points"}`;

function notation({ from, to, hit }: Step): string {
  return `${from === BAR ? "bar" : from}/${to === OFF ? "off" : to}${hit ? "*" : ""}`;
}

/**
 * An event as a sentence, given the seats' names. Undefined for those that every game has, and for
 * a single step, which `played` tells once it is confirmed.
 */
export function sentence(event: EventOf<Backgammon>, names: readonly string[]): string | undefined {
  const name = "seat" in event ? names[event.seat] : "";
  switch (event.type) {
    case "started":
      return `Game ${event.game} begins${event.crawford ? ": the Crawford game, with no cube" : ""}.`;
    case "opened": {
      const [first, second] = event.dice;
      if (first === second) return `Both roll ${first}, and roll again.`;
      return `${names[0]} rolls ${first} and ${names[1]} rolls ${second}.`;
    }
    case "rolled":
      return `${name} rolls ${event.dice.join("-")}.`;
    case "played":
      if (event.steps.length === 0) return `${name} cannot move.`;
      return `${name} plays ${event.steps.map(notation).join(" ")}.`;
    case "doubled":
      return `${name} doubles to ${event.value}.`;
    case "took":
      return `${name} takes, and owns the cube at ${event.value}.`;
    case "dropped":
      return `${name} drops.`;
    case "resignationOffered": {
      const game = event.level === "single" ? "single game" : event.level;
      return `${name} offers to resign a ${game}, for ${points(event.points)}.`;
    }
    case "resignationDeclined":
      return `${name} declines the resignation.`;
    case "won": {
      const how = event.result === "single" ? "" : ` with a ${event.result}`;
      const why = event.ending === "resign" ? ", by resignation" : "";
      return `${name} wins ${points(event.points)}${how}${why}.`;
    }
    default:
      return undefined;
  }
}
