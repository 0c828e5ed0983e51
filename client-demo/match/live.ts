import type { EventOf, Spec } from "facedown";
import type { CreateOptions, JoinOptions, Session, StepEvents, Summary } from "facedown/client";
import { causeOf } from "../design/problems.ts";
import { go, linkTo, pace } from "../shell/address.ts";
import { client, isStranger } from "../shell/identity.ts";
import { type Covered, type Listed, loadGame } from "../shell/pages.ts";
import { signal } from "../shell/signal.ts";
import { takesChips } from "../wallet/price.ts";
import { keepReceipt } from "../wallet/receipts.ts";
import { motionPace } from "./motion.ts";
import { type Arrival, NO_PROMPT, Playback } from "./playback.ts";

/** The events of one step, for the log. */
export type Told = StepEvents<EventOf<Spec>>;

/** A match that this tab is in, with all that has been heard of it. */
export type Live = Awaited<ReturnType<typeof follow>>;

/** A match that was joined before its screen was shown. */
let handedOver: Live | undefined;

function arrivalOf(session: Session, events: EventOf<Spec>[]): Arrival {
  const { state, seat, turn, waiting, deadlines, chosen, actions } = session;
  const prompt = { turn, waiting, deadlines, chosen, actions };
  return { state, events, seat, prompt, timeLeft: (turn?.deadline ?? Infinity) - session.now() };
}

/** How the viewer came to a match, where the screen should say so. */
interface Entrance {
  /** They made it in order to invite somebody. */
  inviting?: boolean;
  /** They came to play, and every seat was taken. */
  turnedAway?: boolean;
}

async function follow(listed: Listed, session: Session, entrance: Entrance) {
  const { game, id } = session;
  const history = signal<Told[]>([]);
  const chat = signal(session.lines);
  const channels = signal(session.channels);
  const status = signal(session.status);
  const pending = signal(session.pending);
  const rematch = signal(session.rematchOffer);
  const pause = signal(session.pause);
  const first = arrivalOf(session, []);
  const early: Arrival[] = [];
  let playback: Playback | undefined;
  let step = first.state.step;

  function remember(steps: Told[]): void {
    const byStep = new Map([...history.value, ...steps].map((told) => [told.step, told]));
    history.set([...byStep.values()].sort((a, b) => a.step - b.step));
  }
  // The table is right without the log, so a log that cannot be read is only shorter.
  const readHistory = () => client.get<Told[]>(`/games/${game}/${id}/events`).then(remember, noop);
  const arrive = (arrival: Arrival) => (playback ? playback.push(arrival) : early.push(arrival));

  session.on("state", () => arrive(arrivalOf(session, [])));
  session.on("update", (update) => {
    pause.set(update.pause);
    if (update.receipt) keepReceipt(update.receipt, game);
    if (update.events.length > 0) remember([{ step: update.step, events: update.events }]);
    // Terms come with each join, and steps may have been missed since the last.
    if (update.terms && update.step !== step) void readHistory();
    if (String(session.channels) !== String(channels.value)) channels.set(session.channels);
    step = update.step;
    arrive(arrivalOf(session, update.events));
  });
  session.on("status", status.set);
  session.on("pending", pending.set);
  session.on("chat", () => chat.set(session.lines));
  session.on("rematch", rematch.set);
  session.on("rematchWithdrawn", rematch.set);

  await readHistory();
  // Whoever starts a match by sitting down sees it begin, as those who waited do.
  const events = history.value.find((told) => told.step === first.state.step)?.events ?? [];
  const satNow = events.some((event) => "seat" in event && isSitting(event, first.seat));
  const earlier =
    satNow && first.state.round > 0 && motionPace() > 0
      ? await client.replay(listed.page.spec ?? game, id, first.state.step - 1).catch(noop)
      : undefined;
  const start = earlier ? { ...first, state: earlier.state, prompt: NO_PROMPT } : first;
  playback = new Playback(listed.page, start, motionPace);
  for (const arrival of earlier ? [{ ...first, events }, ...early] : early) playback.push(arrival);
  const joinedAt = first.state.step;
  return {
    ...listed,
    ...entrance,
    session,
    joinedAt,
    seatedOnArrival: first.seat !== null,
    playback,
    history,
    chat,
    channels,
    status,
    pending,
    rematch,
    pause,
    terms: session.terms,
  };
}

const noop = () => undefined;
const isSitting = (event: { type: string; seat: unknown }, seat: number | null) =>
  event.type === "sat" && event.seat === seat;

/** What somebody has agreed to in taking a seat: at a cash table, the chips that they bring. */
export interface Consent {
  buyIn?: number;
}

/**
 * Goes back to one's seat, takes a free one, or else watches. A link alone must never cost chips or
 * seat somebody who has had no chance to give a name, so such a seat is taken only with `consent`.
 */
export async function joinMatch(
  game: string,
  id: string,
  watch: boolean,
  consent?: Consent,
): Promise<Live> {
  const ready = handedOver;
  handedOver = undefined;
  if (ready?.session.id === id) return ready;
  ready?.session.close();
  const [listed, { free, status, terms }] = await Promise.all([
    loadGame(game),
    client.get<Summary>(`/games/${game}/${id}`),
  ]);
  const join = (how: JoinOptions) => client.join(listed.page.spec ?? game, id, how);
  if (watch) return follow(listed, await join({ watch }), {});

  const going = status === "waiting" || status === "playing";
  // A rated match keeps its seats, and only joining tells whether one is kept for this guest.
  let full = going && free === 0 && !(terms.rated && status === "waiting");
  let session: Session | undefined;
  if (going && !full && (consent || !(takesChips(listed, terms.rules) || isStranger()))) {
    try {
      session = await join({ ...consent });
    } catch (error) {
      const cause = causeOf(error);
      full = cause === "match-full" || cause === "seats-kept";
      if (!full && cause !== "match-over") throw error;
    }
  }
  session ??= await join({ rejoin: true });
  return follow(listed, session, { turnedAway: full && session.seat === null });
}

/** Shows a session that has just been opened. */
export async function showMatch(listed: Listed, session: Session, entrance: Entrance = {}) {
  handedOver = await follow(listed, session, entrance);
  go(linkTo(session.seat === null ? "watch" : "play", session.game, session.id));
}

/** Creates a match with the page's quick options under these, and shows it. */
export async function startMatch(
  { info }: Covered,
  options: CreateOptions,
  how: "create" | "joinOrCreate" | "invite" = "create",
): Promise<void> {
  const listed = await loadGame(info.id);
  const { page } = listed;
  const call = how === "invite" ? "create" : how;
  const session = await client[call](page.spec ?? info.id, { pace, ...page.quick, ...options });
  await showMatch(listed, session, { inviting: how === "invite" });
}
