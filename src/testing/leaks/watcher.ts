import type { Step } from "../../engine/advance.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import { isRefusal } from "../../engine/refusal.ts";
import type { Viewer } from "../../state/classes.ts";
import { Mirror } from "../../state/mirror.ts";
import { type Difference, difference, show } from "../checks/difference.ts";

/** One of a pair of matches, just after a step. */
export interface Side {
  match: Match;
  step: Step;
}

function received({ match, step }: Side, viewer: Viewer) {
  const { stage, resumeAt, time } = match.position;
  const turn = viewer === null ? null : match.turn(viewer);
  return {
    view: match.sentView(viewer),
    events: match.events(step, viewer),
    offers: turn?.offers ?? [],
    waiting: match.waiting,
    turn: turn && { id: turn.id, deadline: turn.deadline },
    chosen: viewer === null ? null : match.chosen(viewer),
    actions: viewer === null ? [] : match.actions(viewer),
    payments: step.payments.filter(({ seat }) => seat === viewer),
    pause: stage === "paused" ? resumeAt - time : null,
  };
}

/** What a client would be told if it sent an input. */
function answerTo(match: Match, input: Input): string {
  try {
    const answer = match.fork().apply(input);
    return isRefusal(answer) ? `${answer.code}: ${answer.message}` : "accepted";
  } catch {
    // A client is told no more than that the rules threw.
    return "internal";
  }
}

/** Someone who is in both matches of a pair, and must not be able to tell them apart. */
export class Watcher {
  private readonly viewer: Viewer;
  private readonly mirrors: [Mirror, Mirror];

  constructor(match: Match, viewer: Viewer) {
    const { shape } = match.game.spec;
    this.viewer = viewer;
    this.mirrors = [new Mirror(shape), new Mirror(shape)];
  }

  /** The first difference in what a step sends, down to the order of keys and the patch's bytes. */
  compare(real: Side, twin: Side): Difference | undefined {
    const [one, other] = [received(real, this.viewer), received(twin, this.viewer)];
    const found = difference(one, other);
    if (found) return found;
    const raw = ({ view, events, offers }: typeof one, mirror: Mirror) => ({
      patch: Buffer.from(mirror.changes(view)).toString("hex"),
      update: JSON.stringify([events, offers]),
    });
    return difference(raw(one, this.mirrors[0]), raw(other, this.mirrors[1]), "bytes");
  }
}

/** The first of some inputs that two matches answer differently. */
export function probe(real: Match, twin: Match, inputs: readonly Input[]): Difference | undefined {
  for (const input of inputs) {
    const [one, other] = [answerTo(real, input), answerTo(twin, input)];
    if (one === other) continue;
    const path = `answer.${"name" in input ? input.name : input.type}`;
    return { path, one: `${show(one)} for ${show(input)}`, other: show(other) };
  }
  return undefined;
}
