import { printedCard } from "../../../schema/dynasty/cards.ts";
import { may, numbers, type Props } from "./view.ts";

/** A move that needs no further choice, worded for a button. */
export interface Deed {
  /** One word, to mark its card with. */
  verb: string;
  label: string;
  /** The card that it is done with. */
  card?: number;
  /** It is easy to overlook on a card, so the prompt offers it too. */
  prompted?: boolean;
  run(): unknown;
}

function abilities({ turn, state, move }: Props): Deed[] {
  return (turn?.offers ?? []).flatMap(({ name, args: { card, ability } }) => {
    if (name !== "use" || card?.kind !== "one" || ability?.kind !== "one") return [];
    const user = state.battlefield[Number(card.of[0])];
    if (!user) return [];
    return ability.of.map(Number).map((index) => ({
      verb: "Use",
      label: `Use: ${printedCard(user.name).text[index]}`,
      card: user.id,
      run: () => move("use", { card: user.id, ability: index }),
    }));
  });
}

/** Everything of that kind that the viewer may do now. */
export function deedsOf(table: Props): Deed[] {
  const { state, seat, move } = table;
  const player = state.seats[seat ?? -1];
  if (!player || !table.turn) return [];
  const onTable = (name: "lobby" | "proclaim" | "repel") =>
    numbers(table, name, "card").flatMap((id) => state.battlefield[id] ?? []);
  const inProvinces = (name: "recruit" | "discard") =>
    numbers(table, name, "province").flatMap((province) => {
      const card = player.provinces[province]?.card;
      return card ? { ...card, province } : [];
    });
  const playable = numbers(table, "play", "card");
  const consult = { verb: "Consult", label: "Give up the Favor to draw a card", prompted: true };
  return [
    ...player.hand
      .filter(({ id }) => playable.includes(id))
      .map(({ id: card, cost }) => ({
        verb: "Play",
        label: `Play for ${cost} gold`,
        card,
        run: () => move("play", { card }),
      })),
    ...abilities(table),
    ...onTable("lobby").map(({ id: card }) => ({
      verb: "Lobby",
      label: "Lobby: bow this card to take the Imperial Favor",
      card,
      run: () => move("lobby", { card }),
    })),
    ...inProvinces("recruit").map(({ id: card, cost, province }) => ({
      verb: "Recruit",
      label: `Recruit for ${cost} gold`,
      card,
      run: () => move("recruit", { province }),
    })),
    ...inProvinces("discard").map(({ id: card, province }) => ({
      verb: "Discard",
      label: "Discard, and refill the province",
      card,
      run: () => move("discard", { province }),
    })),
    ...onTable("proclaim").map(({ id: card, name, honor }) => ({
      verb: "Proclaim",
      label: `Proclaim ${name} for ${honor} honor`,
      card,
      prompted: honor > 0,
      run: () => move("proclaim", { card }),
    })),
    ...onTable("repel").map(({ id: card, name }) => ({
      verb: "Repel",
      label: `Give up the Favor to send ${name} home`,
      card,
      prompted: true,
      run: () => move("repel", { card }),
    })),
    ...(may(table, "consult") ? [{ ...consult, run: () => move("consult") }] : []),
  ];
}
