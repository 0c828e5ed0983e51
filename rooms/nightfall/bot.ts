import type { Bot, Chance, PlayerOf, StateOf } from "facedown";
import { type Nightfall, NOBODY } from "../../schema/nightfall.ts";

type Player = PlayerOf<Nightfall>;
type View = StateOf<Nightfall>;

const LAST_WORDS = ["You have the wrong one.", "Watch who voted first.", "Lock your doors.", ""];

const omenOf = (me: Player, { seat }: Player) =>
  me.nights.find(({ target }) => target === seat)?.omen;
const living = (view: View) => view.seats.filter(({ fate }) => fate === "alive");

/** The other living players, less a wolf's own pack. */
const strangers = (view: View, me: Player) =>
  living(view).filter(({ seat, role }) => seat !== me.seat && role !== "wolf");

/** One of the players who rate highest. */
function best(players: Player[], rate: (player: Player) => number, chance: Chance): number {
  const top = Math.max(...players.map(rate));
  return chance.pick(players.filter((player) => rate(player) === top)).seat;
}

/** Whether a player claims a role that there is one of, and that is known to be somebody else's. */
function isLying(view: View, me: Player, { claim }: Player): boolean {
  const taken = me.role === claim || view.seats.some(({ shown }) => shown === claim);
  return (claim === "seer" || claim === "healer") && taken;
}

/** How much a bot would like to see a player banished. */
function suspicion(view: View, me: Player, player: Player): number {
  const voters = living(view).filter(({ seat, vote }) => seat !== me.seat && vote === player.seat);
  // A wolf hides in the crowd.
  if (me.role === "wolf") return voters.length + (player.claim === "seer" ? 1 : 0);
  const omen = omenOf(me, player);
  if (omen === "wolf" || omen === "folk") return omen === "wolf" ? 100 : -100;
  if (player.claim === "wolf" || isLying(view, me, player)) return 50;
  const seers = voters.filter((voter) => voter.claim === "seer" && !isLying(view, me, voter));
  return 10 * seers.length + Math.min(voters.length, 2) - (player.claim === "seer" ? 3 : 0);
}

function nightRating(view: View, me: Player, player: Player): number {
  if (me.role === "seer") return omenOf(me, player) ? 0 : 1;
  return player.claim === "seer" && !isLying(view, me, player) ? 1 : 0;
}

/** The seer speaks up once they have found a wolf, and a wolf whom they name says the same of them. */
function wantsToClaim(view: View, me: Player): boolean {
  if (me.role === "seer") return living(view).some((player) => omenOf(me, player) === "wolf");
  const named = living(view).some(({ claim, vote }) => claim === "seer" && vote === me.seat);
  return me.role === "wolf" && named;
}

/** Follows the seer, catches false claims, and otherwise goes with the crowd. It reads no chat. */
export const bot: Bot<Nightfall> = ({ view, seat }, chance) => {
  const me = view.seats[seat] as Player;
  const others = strangers(view, me);
  if (view.phase === "lastWords") return { name: "say", args: { words: chance.pick(LAST_WORDS) } };
  if (view.phase === "night") {
    const target = best(others, (player) => nightRating(view, me, player), chance);
    return { name: "point", args: { seat: target } };
  }
  if (view.phase === "talk" && me.claim !== "seer" && wantsToClaim(view, me)) {
    return { name: "claim", args: { role: "seer" } };
  }
  const rate = (player: Player) => suspicion(view, me, player);
  const suspect = best(others, rate, chance);
  const current = others.find((player) => player.seat === me.vote);
  const rating = rate(view.seats[suspect] as Player);
  // With nothing to go on, it leaves the talk to others and guesses only in the vote.
  const hasReason = view.phase === "vote" || rating > 2;
  const changes = me.vote === NOBODY ? hasReason : !current || rating > rate(current);
  return changes ? { name: "vote", args: { seat: suspect } } : { name: "ready" };
};
