import type { Position } from "../engine/position.ts";
import type { Revision } from "../replay/steps.ts";

const MAX_STEPS = 32;
/** No request is on its way for longer than this. */
const IN_FLIGHT_MS = 5000;

/** A match's last few steps. Requests that name a step are answered from them, and not from the log. */
export class Recent {
  private revisions: Revision[] = [];

  /** Adds a step. Unless `all` are wanted, only those that a request could still name are kept. */
  add(before: Revision, revision: Revision, all: boolean): void {
    const known = this.revisions.at(-1) === before ? this.revisions : [before];
    const steps = [...known, revision].slice(-MAX_STEPS);
    const replacedAt = (at: number) => steps[at + 1]?.at ?? Number.POSITIVE_INFINITY;
    this.revisions = steps.filter((_, at) => all || replacedAt(at) > revision.at - IN_FLIGHT_MS);
  }

  clear(): void {
    if (this.revisions.length > 0) this.revisions = [];
  }

  readonly positionAt = (step: number): Position | undefined =>
    this.revisions.find(({ match }) => match.state.step === step)?.match.position;

  /** The steps after one and up to another, if all of them are here. */
  between(after: number, last: number): Revision[] | undefined {
    const found = this.revisions.filter(
      ({ step }) => step !== undefined && step.step > after && step.step <= last,
    );
    return found.length >= last - after ? found : undefined;
  }
}
