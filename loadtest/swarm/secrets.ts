import type { Chance, Spec } from "facedown";
import type { Client, Session, Update } from "facedown/client";
import { type Fields, same } from "../../src/state/plain.ts";
import { fewAtOnce } from "../few-at-once.ts";
import { againstFilters, againstReplay } from "./hidden.ts";

/** What the search for hidden fields looked at, and found. */
export interface SecretsCheck {
  /** Views that the game's filters were run over. */
  filtered: number;
  /** Views that were held against the server's replay. */
  replayed: number;
  /** The first few leaks. */
  problems: string[];
}

interface Sample {
  client: Client;
  spec: Spec | undefined;
  place: Pick<Session, "id" | "game" | "seat">;
  view: Fields;
  events: Update["events"];
}

const SAMPLES = 200;
const MOST_PROBLEMS = 5;

/** Looks through what one driver's players receive for anything that they may not see. */
export class Secrets {
  private readonly found: SecretsCheck = { filtered: 0, replayed: 0, problems: [] };
  private readonly samples: Sample[] = [];
  private readonly every: number;
  private readonly chance: Chance;
  private updates = 0;

  constructor(every: number, chance: Chance) {
    this.every = every;
    this.chance = chance;
  }

  /** Watches a session from now on. `spec` is its game's, if that is at hand. */
  watch(client: Client, session: Session, spec: Spec | undefined): void {
    const filter = () => {
      if (!spec || (this.every > 1 && this.chance.int(this.every) > 0)) return;
      this.found.filtered++;
      const path = againstFilters(spec.shape, session.state, session.seat);
      if (path) this.report(session, session.state.step, `${path}, which its filter hides`);
    };
    const sample = (events: Update["events"]) => {
      // Each update of the run has the same chance of being among those kept.
      const at = this.updates++ < SAMPLES ? this.samples.length : this.chance.int(this.updates);
      if (at >= SAMPLES || !session.room) return;
      const { id, game, seat } = session;
      const view = session.room.state.toJSON();
      this.samples[at] = { client, spec, place: { id, game, seat }, view, events };
    };
    filter();
    sample([]);
    session.on("state", filter);
    session.on("update", ({ step, events }) => {
      filter();
      if (step === session.room?.state.step) sample(events);
    });
  }

  /** Holds the samples against the replay. It waits for the end, so as to add nothing to the load. */
  async conclude(failed: (error: unknown) => void): Promise<SecretsCheck> {
    const compare = async ({ client, spec, place, view, events }: Sample) => {
      const {
        state,
        step,
        events: due,
      } = await client.replay(place.game, place.id, Number(view.step));
      this.found.replayed++;
      const path = againstReplay(spec?.shape, view, state);
      const event = events.find((got) => !due.some((each) => same(each, got)));
      const leak = path ?? (event && `an event "${event.type}"`);
      if (leak) this.report(place, step, `${leak}, which its replay does not show`);
    };
    await fewAtOnce(this.samples, (sample) => compare(sample).catch(failed), 4);
    return this.found;
  }

  private report({ game, id, seat }: Sample["place"], step: number, what: string): void {
    const { problems } = this.found;
    const who = seat === null ? "a spectator" : `seat ${seat}`;
    const problem = `In ${game} ${id} at step ${step}, ${who} received ${what}.`;
    if (problems.length < MOST_PROBLEMS && !problems.includes(problem)) problems.push(problem);
  }
}
