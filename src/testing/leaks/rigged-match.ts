import type { Harness, Step } from "../../engine/advance.ts";
import type { Chance } from "../../engine/chance.ts";
import type { Game, Phase } from "../../engine/definition.ts";
import { Match } from "../../engine/match.ts";
import type { Position } from "../../engine/position.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { copy } from "../../state/plain.ts";
import type { Entry, Trace } from "../checks/trace.ts";

/** One use of chance: what it could have given, and what it gave. */
export type Draw =
  | { kind: "int" | "die"; count: number; got: number }
  | { kind: "pick"; items: readonly unknown[]; got: number }
  | { kind: "shuffle"; items: readonly unknown[] };

/** Makes a step's `nth` draw come out otherwise. */
export interface Redraw {
  nth: number;
  /** For a shuffle, the place that each item is taken from. For the rest, the one index to give. */
  order: readonly number[];
}

/** Plays single steps of a match, records what chance gives in them, and can change it. */
export class RiggedMatch {
  readonly match: Match;
  /** The draws of the last step. */
  draws: Draw[] = [];
  /** The moves that reached the rules in the last step. A time-out's input does not name its own. */
  moves: unknown[] = [];
  private redraw: Redraw | undefined;
  /** True while a time-out's move is being picked. Those draws are a player's choice, not a secret. */
  private choosing = false;

  constructor(trace: Trace, onReveal?: Harness["onReveal"]) {
    // Other checks test that states fit their types, so pairs save that time.
    const harness = { traced: true, unchecked: true, onReveal, rig: this.rig.bind(this) };
    this.match = new Match(this.watched(trace.game), copy(trace.origin), undefined, harness);
  }

  /** Applies an input to a position. `match` is then at the position that it leads to. */
  step(before: Position, entry: Entry, redraw?: Redraw): Step | Refusal {
    this.draws = [];
    this.moves = [];
    this.redraw = redraw;
    this.choosing = entry.input.type === "timeout" && entry.input.of !== "answer";
    this.match.position = before;
    return this.match.apply(entry.input, entry);
  }

  /** The same game, with move handlers that add to `moves`. */
  private watched(game: Game): Game {
    const watch =
      <Given, Args>(
        name: string,
        hook: (given: Given, args: Args) => void,
        what: (args: Args) => unknown,
      ) =>
      (given: Given, args: Args) => {
        this.choosing = false;
        this.moves.push([name, copy(what(args))]);
        hook(given, args);
      };
    const phases = Object.entries(game.definition.phases).map(([name, phase]): [string, Phase] => {
      const { moves, sealed } = phase;
      const handlers = Object.entries(moves ?? {}).map(([move, hook]) => [
        move,
        hook && watch(move, hook, (args) => args),
      ]);
      return [
        name,
        {
          ...phase,
          moves: moves && Object.fromEntries(handlers),
          sealed: sealed && watch(name, sealed, (all) => all.map(({ name, args }) => [name, args])),
        },
      ];
    });
    return { ...game, definition: { ...game.definition, phases: Object.fromEntries(phases) } };
  }

  /** Notes a draw, and says how to change it if it is the one to change. */
  private note(draw: Draw): Redraw | undefined {
    if (this.choosing) return undefined;
    return this.draws.push(draw) - 1 === this.redraw?.nth ? this.redraw : undefined;
  }

  private rig(chance: Chance): Chance {
    const index = (kind: "int" | "die", count: number) => {
      const got = chance.int(count);
      return (this.note({ kind, count, got })?.order[0] ?? got) % count;
    };
    return {
      int: (below) => index("int", below),
      die: (sides = 6) => index("die", sides) + 1,
      pick: <T>(items: readonly T[]) => {
        const got = chance.int(items.length);
        const other = this.note({ kind: "pick", items: copy(items), got })?.order[0] ?? got;
        return items[other % items.length] as T;
      },
      shuffle: <T>(items: readonly T[]) => {
        const drawn = chance.shuffle(items);
        const order = this.note({ kind: "shuffle", items: copy(drawn) })?.order;
        return order?.length === drawn.length ? order.map((place) => drawn[place] as T) : drawn;
      },
    };
  }
}
