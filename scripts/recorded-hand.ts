import { type Input, isRefusal, Match, type Step, z } from "facedown";
import { type Card, cardsText, fullDeck, parseCard, parseCards } from "facedown/kits/cards";
import { game } from "../rooms/holdem/rules.ts";
import type { Holdem } from "../schema/holdem.ts";

const amounts = z.array(z.int().min(0));
const player = z.int().min(0);

/**
 * One line of a file of hands, which has one JSON object on each line. Players count clockwise from
 * 0, and the last has the button. Heads-up, player 0 is the big blind.
 *
 * - `stacks` and `finishingStacks` are by player: before the antes and blinds, and after the hand.
 * - `blinds` and `antes` are what each player posts, and `minBet` is the big blind.
 * - `hole` is by player: two cards such as `["As", "Td"]`, or `null` if they were never shown.
 * - `board` lists the shared cards that were dealt.
 * - `actions` lists `[player, "fold"]`, `[player, "call"]` (also a check) or
 *   `[player, "raise", to]`.
 * - `id` is optional, and names the hand in messages.
 */
const recordedHand = z.object({
  stacks: z.array(z.int().min(1)).min(2).max(10),
  blinds: amounts,
  antes: amounts,
  minBet: z.int().min(1),
  hole: z.array(z.tuple([z.string(), z.string()]).nullable()),
  board: z.array(z.string()).max(5),
  actions: z.array(
    z.union(
      [z.tuple([player, z.enum(["fold", "call"])]), z.tuple([player, z.literal("raise"), z.int()])],
      'expected [player, "fold"], [player, "call"] or [player, "raise", to]',
    ),
  ),
  finishingStacks: amounts,
});

type RecordedHand = z.output<typeof recordedHand>;

function read(data: unknown): RecordedHand {
  const { data: hand, error } = recordedHand.safeParse(data);
  if (!hand) {
    const [issue] = error.issues;
    throw new Error(`${issue?.path.join(".") || "the hand"}: ${issue?.message}`);
  }
  for (const field of ["blinds", "antes", "hole", "finishingStacks"] as const) {
    if (hand[field].length !== hand.stacks.length) {
      throw new Error(`${field}: needs one entry for each of the ${hand.stacks.length} players`);
    }
  }
  return hand;
}

function rulesOf({ stacks, blinds, antes, minBet }: RecordedHand) {
  const [small, big] = stacks.length === 2 ? [1, 0] : [0, 1];
  const smallBlind = blinds[small] ?? 0;
  const ante = Math.max(...antes);
  const everyone = antes.some((amount, player) => amount > 0 && player !== big);
  stacks.forEach((stack, player) => {
    const blind = player === big ? minBet : player === small ? smallBlind : 0;
    const own = everyone || player === big ? ante : 0;
    // A stack that cannot cover both may be recorded as posting less.
    if (stack >= blind + own && (blinds[player] !== blind || antes[player] !== own)) {
      throw new Error(`player ${player} would post a blind of ${blind} and an ante of ${own}`);
    }
  });
  return {
    smallBlind,
    bigBlind: minBet,
    ante,
    antePaidBy: everyone ? ("everyone" as const) : ("bigBlind" as const),
    minBuyIn: Math.min(...stacks),
    maxBuyIn: Math.max(...stacks, minBet + ante),
  };
}

/** A deck that deals these hands from the left of the button, then this board, then any cards. */
export function stackedDeck(hands: readonly string[], board = ""): Card[] {
  const named = parseCards([...hands, board].join(" "));
  const spare = fullDeck().filter((card) => !named.includes(card));
  const hole = hands.flatMap((hand) => (hand ? parseCards(hand) : spare.splice(0, 2)));
  return [...hole, ...parseCards(board), ...spare];
}

/** Seats everyone for one hand, with the button on seat 0. */
function gather(match: Match<Holdem>, stacks: number[], apply: (input: Input) => void): void {
  const act = (seat: number, name: string) => apply({ type: "act", seat, id: 0, name, args: {} });
  const callBack = () => {
    for (const { seat, status } of match.state.seats) if (status === "away") act(seat, "sitIn");
  };
  stacks.forEach((buyIn, seat) => {
    apply({ type: "sit", user: { id: `${seat}`, name: `Seat ${seat}`, kind: "person" }, buyIn });
    // Two players who have nothing left for a blind would be dealt to at once.
    if (match.state.round === 0 && buyIn <= match.terms.rules.ante) act(seat, "sitOut");
  });
  callBack();
  if (stacks.length === 2) return;
  // A hand forms as soon as two are ready. Calling it off lets the next one take in everyone.
  apply({ type: "timeout", seat: match.state.active });
  callBack();
  apply({ type: "resume" });
}

/**
 * Plays a recorded hand through the game, by its offers. Throws, saying why, if the record cannot
 * be read, has an illegal action, or ends with another board or other stacks.
 */
export function replayHand(data: unknown): { match: Match<Holdem>; steps: Step[] } {
  const hand = read(data);
  const count = hand.stacks.length;
  const seatOf = (player: number) => (player < count ? (player + 1) % count : player);
  const playerAt = (seat: number) => (seat + count - 1) % count;
  const deck = stackedDeck(
    hand.hole.map((cards) => cards?.join(" ") ?? ""),
    hand.board.join(" "),
  );
  const match = Match.create(game, {
    seats: count,
    rules: rulesOf(hand),
    rig: (chance) => ({ ...chance, shuffle: <T>() => deck as T[] }),
  });
  const steps: Step[] = [];
  const apply = (input: Input, what: string = input.type) => {
    const step = match.apply(input);
    if (isRefusal(step)) throw new Error(`${what} is refused: ${step.message}`);
    steps.push(step);
  };
  const move = (seat: number, name: string, args = {}, what = name) =>
    apply({ type: "move", seat, name, args }, what);

  gather(match, [...hand.stacks.slice(-1), ...hand.stacks.slice(0, -1)], apply);
  for (const seat of match.waiting) move(seat, "postBlind");
  hand.actions.forEach((action, index) => {
    const [player, name, to] = action;
    const seat = seatOf(player);
    const free = name === "call" && match.turn(seat)?.offers.some(({ name }) => name === "check");
    const what = `action ${index + 1}, ${JSON.stringify(action)},`;
    move(seat, free ? "check" : name, to === undefined ? {} : { to }, what);
  });
  while (match.state.awards.length === 0) {
    const [seat] = match.waiting;
    if (seat === undefined) apply({ type: "resume" });
    else if (match.state.phase === "showdown")
      move(seat, hand.hole[playerAt(seat)] ? "show" : "muck");
    else throw new Error(`the actions end while player ${playerAt(seat)} is to act`);
  }

  const board = cardsText(match.state.board);
  if (board !== cardsText(hand.board.map(parseCard))) {
    throw new Error(`the board is [${board}], not [${hand.board.join(" ")}]`);
  }
  apply({ type: "resume" });
  // What the bank is told: each buy-in, and the hand's result.
  const stacks = hand.stacks.map(() => 0);
  for (const { seat, amount } of steps.flatMap(({ payments }) => payments)) {
    stacks[playerAt(seat)] = (stacks[playerAt(seat)] ?? 0) + amount;
  }
  if (stacks.join() !== hand.finishingStacks.join()) {
    throw new Error(`the stacks are [${stacks}], not [${hand.finishingStacks}]`);
  }
  return { match, steps };
}
