import type { Game } from "../engine/definition.ts";
import { HttpError } from "../protocol/errors.ts";
import type { ReplayStep, StepEvents, Summary } from "../protocol/routes.ts";
import type { Viewer } from "../state/classes.ts";
import type { Store } from "../store/store.ts";
import type { MatchRow } from "../store/write.ts";
import type { MatchRecord, SeenStep } from "./exports.ts";
import type { Revision } from "./steps.ts";
import { type Heading, headingOf, summaryOf } from "./summary.ts";
import { Timeline } from "./timeline.ts";

/** How many steps one request for events covers. */
const EVENT_STEPS = { usual: 200, most: 5000 };

/** A stored match as one caller saw it: from the seat that they held at each step, if any. */
export class Replay {
  private readonly timeline: Timeline;
  private readonly heading: Heading;

  constructor(
    store: Store,
    game: Game,
    private readonly row: MatchRow,
    private readonly user: string | undefined,
    /** The server time. */
    private readonly now: number,
    /** Aborted when the caller has gone. */
    signal: AbortSignal,
  ) {
    this.timeline = new Timeline(store, game, row, signal);
    this.heading = headingOf(row);
  }

  /** The state after a step, by default the last, and that step's events. */
  async at(wanted: number | undefined): Promise<ReplayStep> {
    const { step, first, steps } = await this.resolve(wanted);
    const revision = await this.timeline.seek(step);
    const { seat, events, at } = this.seen(revision);
    const state = revision.match.sentView(seat);
    return { step, steps, state, events, seat, at, ...(first > 0 && { first }) };
  }

  /**
   * The events of the steps up to one, by default the last. Steps with none are left out. They start
   * `after` an earlier step, as far back as one request reaches.
   */
  async eventsUpTo(wanted: number | undefined, after?: number): Promise<StepEvents[]> {
    const { step: last } = await this.resolve(wanted);
    const first = Math.max(after ?? last - EVENT_STEPS.usual, last - EVENT_STEPS.most, 0);
    if (first >= last) return [];
    const { match } = await this.timeline.seek(first);
    const found: StepEvents[] = [];
    for await (const revision of this.timeline.after(match, last)) {
      const { step, events } = this.seen(revision);
      if (events.length > 0) found.push({ step, events });
    }
    return found;
  }

  /** The summary of the last step that the caller may see. */
  async summary(): Promise<Summary> {
    const { match } = await this.timeline.seek(await this.visibleSteps());
    return summaryOf(this.heading, match);
  }

  /** What an export is written from. */
  record(query: Record<string, string>): MatchRecord {
    return {
      id: this.row.id,
      terms: JSON.parse(this.row.origin).terms,
      query,
      steps: this.steps(),
    };
  }

  private async *steps(): AsyncGenerator<SeenStep> {
    const last = await this.visibleSteps();
    for await (const revision of this.timeline.after(undefined, last)) yield this.seen(revision);
  }

  private seatIn({ match }: Revision): Viewer {
    return this.user === undefined ? null : match.seatOf(this.user);
  }

  private seen(revision: Revision): SeenStep {
    const { match, step, at } = revision;
    const seat = this.seatIn(revision);
    const events = step ? match.events(step, seat) : [];
    return { step: match.state.step, at, seat, events, view: () => match.view(seat) };
  }

  private async resolve(wanted: number | undefined) {
    const steps = await this.visibleSteps();
    const first = Math.min(this.timeline.firstStep, steps);
    const step = Math.max(wanted ?? steps, first);
    if (step <= steps) return { step, first, steps };
    throw new HttpError(400, `step: must be from 0 to ${steps}.`);
  }

  /** Whoever has no seat is kept as far behind as the match's spectators are. */
  private async visibleSteps(): Promise<number> {
    const steps = await this.timeline.steps();
    const delay = this.heading.hosting.spectatorDelay * 1000;
    const seen = delay === 0 ? steps : await this.timeline.steps(this.now - this.row.began - delay);
    if (seen === steps) return steps;
    if (this.user && this.seatIn(await this.timeline.seek(steps)) !== null) return steps;
    return seen < this.timeline.firstStep ? 0 : seen;
  }
}
