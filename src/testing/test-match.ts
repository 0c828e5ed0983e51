import type { Step } from "../engine/advance.ts";
import type { Seed } from "../engine/chance.ts";
import type { Game } from "../engine/definition.ts";
import type { Input } from "../engine/input.ts";
import { Match } from "../engine/match.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import type { Spec, StateOf } from "../engine/spec.ts";
import type { TermsOptions } from "../engine/terms.ts";
import { accepted, Handle, type Host } from "./handle.ts";
import { type Script, Scripted } from "./script.ts";

/** A match's terms, and how a test sets it up. */
export type TestOptions<S extends Spec = Spec> = TermsOptions<S> & {
  /** By default 1, so a test plays the same each time. */
  seed?: Seed;
  /** By default the newest version of the rules. */
  version?: number;
  /** Who sits down at once: how many, or their names. By default, all that bots leave room for. */
  players?: number | readonly string[];
  /** What chance gives first. */
  script?: Script;
};

const MAX_DUE_AT_ONCE = 100_000;

/** A match for a test. It has no network, and its clock moves only when the test says so. */
export class TestMatch<S extends Spec = Spec> {
  /** The engine's own match, for anything that the test kit does not cover. */
  readonly match: Match<S>;
  /** Everyone who has sat down, in that order. Bots are not among them. */
  readonly players: Handle<S>[] = [];
  /** A handle that sees what a spectator would. */
  readonly spectator: Handle<S>;
  private readonly host: Host<S>;
  private readonly scripted = new Scripted();
  private time = 0;

  constructor(game: Game<S>, { players, script = {}, seed = 1, ...terms }: TestOptions<S>) {
    this.script(script);
    this.match = Match.create(game, { ...terms, seed, rig: this.scripted.rig, traced: true });
    this.host = { match: this.match, log: [], apply: (input) => this.apply(input) };
    this.spectator = new Handle(this.host, null);
    const { seats, bots } = this.match.terms;
    if (typeof players === "object") for (const name of players) this.sit(name);
    else for (let left = players ?? seats - bots; left > 0; left--) this.sit();
    if (bots > 0) accepted(this.apply({ type: "bots" }), "Seating the bots");
  }

  /** The whole state, secrets and all. */
  get state(): StateOf<S> {
    return this.match.state;
  }

  /** Every step so far, with its payments and what it revealed. */
  get steps(): Step[] {
    return this.host.log.map(({ step }) => step);
  }

  /** Whoever holds a seat now. A bot's seat moves only when the test moves it. */
  seat(seat: number): Handle<S> {
    if (!this.match.position.holders[seat]) throw new RangeError(`Nobody holds seat ${seat}`);
    return this.players.find((player) => player.seat === seat) ?? new Handle(this.host, seat);
  }

  /** The first of the seats that have a move to make. */
  get toMove(): Handle<S> {
    const [seat] = this.match.waiting;
    if (seat === undefined) throw new Error(`Nobody has a move to make in "${this.state.phase}"`);
    return this.seat(seat);
  }

  /** Someone new takes the first free seat. */
  sit(name = `Player ${this.players.length + 1}`, { buyIn }: { buyIn?: number } = {}): Handle<S> {
    const id = `user-${this.players.length + 1}`;
    const player = new Handle(this.host, id);
    const input = { type: "sit", user: { id, name, kind: "person" }, buyIn } as const;
    accepted(this.apply(input), `Seating ${name}`);
    this.players.push(player);
    return player;
  }

  /** Adds to what chance gives next. */
  script(script: Script): void {
    this.scripted.add(script);
  }

  /** Changes the state, then asks for moves afresh in `state.phase`, without entering it. */
  arrange(change: (state: StateOf<S>) => void): void {
    this.record(() => this.match.arrange(change));
  }

  /** Lets time pass. Pauses end, turns time out and alarms ring, each at its own moment. */
  advance(seconds: number): void {
    const until = this.time + Math.round(seconds * 1000);
    for (let fired = 0; fired < MAX_DUE_AT_ONCE; fired++) {
      const [due] = this.match.due;
      this.time = Math.max(this.time, Math.min(due?.time ?? until, until));
      if (!due || due.time > until) return;
      accepted(this.apply(due.input), `The ${due.input.type} that was due`);
    }
    throw new Error(`Over ${MAX_DUE_AT_ONCE} inputs fell due in ${seconds} seconds`);
  }

  /** Ends the pause that the match is in, with no time passing. */
  endPause(): Step {
    if (!this.paused) throw new Error(`The match is not paused in "${this.state.phase}"`);
    return accepted(this.apply({ type: "resume" }), "Ending the pause");
  }

  /** Whether the match is in the pause at the end of a phase. */
  get paused(): boolean {
    return this.match.position.stage === "paused" && !this.state.over;
  }

  private apply(input: Input): Step | Refusal {
    return this.record(() => this.match.apply(input, { time: this.time }));
  }

  /** Logs a step. If it is refused or throws, the script is put back as it was. */
  private record(run: () => Step | Refusal): Step | Refusal {
    let { left } = this.scripted;
    try {
      const step = run();
      if (isRefusal(step)) return step;
      left = this.scripted.left;
      this.host.log.push({ step, users: this.match.position.holders.map((held) => held?.user) });
      return step;
    } finally {
      this.scripted.left = left;
    }
  }
}

/** Creates a match for a test and seats its players. */
export function testMatch<S extends Spec>(
  game: Game<S>,
  options: TestOptions<NoInfer<S>> = {},
): TestMatch<S> {
  return new TestMatch(game, options);
}
