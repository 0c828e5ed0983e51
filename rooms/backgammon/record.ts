import type { EventOf } from "facedown";
import type { Backgammon } from "../../schema/backgammon.ts";
import type { GameRecord, MatchRecord, TurnRecord } from "./mat.ts";

const CUBE_ACTIONS = { doubled: "double", took: "take", dropped: "drop" } as const;

/** A match's record, from its events. It leaves out steps that were not confirmed. */
export function recordOf(length: number, events: readonly EventOf<Backgammon>[]): MatchRecord {
  const names: string[] = [];
  const games: GameRecord[] = [];
  let turns: TurnRecord[] = [];
  for (const event of events) {
    switch (event.type) {
      case "sat":
        names[event.seat] = event.name;
        break;
      case "started":
        turns = [];
        games.push({ turns });
        break;
      case "opened": {
        // It stands until it is played, as readers pass over a game that has no roll.
        const [first = 0, second = 0] = event.dice;
        turns[0] = { seat: first > second ? 0 : 1, action: "roll", dice: event.dice };
        break;
      }
      case "played":
        if (turns.length === 1 && !turns[0]?.steps) turns.pop();
        turns.push({ seat: event.seat, action: "roll", dice: event.dice, steps: event.steps });
        break;
      case "doubled":
      case "took":
      case "dropped":
        turns.push({ seat: event.seat, action: CUBE_ACTIONS[event.type] });
        break;
      case "won":
        games.splice(-1, 1, { turns, winner: event.seat, points: event.points });
        break;
    }
  }
  return { length, names, games };
}
