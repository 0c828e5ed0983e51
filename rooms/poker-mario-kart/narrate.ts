import { type Context, only } from "facedown";
import type { News, Table } from "../../schema/poker-mario-kart/table.ts";
import { isBlind, type Kart } from "../../schema/poker-mario-kart.ts";

/** The one place that says who is told which cards. */
function announce({ players, emit, reveal }: Context<Kart>, news: News): void {
  const sighted = players.filter((player) => !isBlind(player)).map(({ seat }) => seat);
  const secret = <T>(fact: T, ...seats: number[]) => {
    const audience = seats.filter((seat) => sighted.includes(seat));
    return only(audience, reveal(fact, audience));
  };
  if (news.type === "dealt") {
    emit("dealt", { seat: news.seat, cards: secret(news.cards, news.seat) });
  } else if (news.type === "cardStolen") {
    const { seat, from, card } = news;
    emit("cardStolen", { seat, from, card: secret(card, seat, from) });
  } else if (news.type === "handChanged" || news.type === "drew") {
    const { type, lost, gained, ...open } = news;
    emit(type, { ...open, lost: secret(lost, news.seat), gained: secret(gained, news.seat) });
  } else {
    const { type, ...open } = news;
    emit(type, open);
  }
}

/**
 * Makes a hook that plays something out, and only then tells of it. Were events sent as they
 * happened, a player would be told of a new card just before the Blooper that should hide it.
 */
export function narrate<Rest extends unknown[]>(
  play: (table: Table, context: Context<Kart>, ...rest: Rest) => void,
) {
  return (context: Context<Kart>, ...rest: Rest): void => {
    const { state, chance, reveal } = context;
    const told: News[] = [];
    play({ state, chance, reveal, tell: (news) => told.push(news) }, context, ...rest);
    for (const news of told) announce(context, news);
  };
}
