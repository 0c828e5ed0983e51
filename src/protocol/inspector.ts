import type { Input } from "../engine/input.ts";
import type { Move, Offer } from "../engine/offers.ts";
import type { Viewer } from "../state/classes.ts";

/** What one viewer had after a step. */
export interface InspectedView {
  seat: Viewer;
  state: object;
  /** The same viewer's state a step earlier. */
  before: object;
  events: { type: string }[];
  offers: Offer[];
  chosen: Move | null;
}

/** The answer of `GET /inspect/:id`, on a development server. */
export interface Inspection {
  game: string;
  step: number;
  steps: number;
  waiting: number[];
  /** Each seat that is taken, and then a spectator. */
  views: InspectedView[];
  /** The state as the rules have it, with the fields that are never sent. */
  whole: object;
  /** The inputs on either side of the step. */
  log: { step: number; input: Input }[];
}
