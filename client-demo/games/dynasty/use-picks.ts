import { isRefusal } from "facedown";
import { useState } from "preact/hooks";
import { inPlay, may, numbers, offered, type Props } from "./view.ts";

/** A card's id, or what a search found. */
export type Choosable = number | string;

/** What the viewer has picked and not yet sent. */
export type Picks = ReturnType<typeof usePicks>;

/** State that goes back to `first` whenever `key` changes. */
function useUntil<T>(key: unknown, first: T): [T, (value: T) => void] {
  const [kept, keep] = useState({ key, value: first });
  return [kept.key === key ? kept.value : first, (value) => keep({ key, value })];
}

/** Assignments cannot be taken back once they are sent, so they are collected here first. */
function useOrders(table: Props) {
  const { state, move } = table;
  const side = (["attack", "defend"] as const).find((name) => may(table, name));
  const ready = side ? numbers(table, side, "cards") : [];
  const fronts = side ? numbers(table, side, "province") : [];
  const [drafted, draft] = useUntil<[card: number, province: number][]>(state.turn, []);
  const [aimed, aim] = useUntil(state.turn, -1);
  const target = fronts.includes(aimed) ? aimed : fronts[0];
  const plan = new Map(drafted.filter(([id, at]) => ready.includes(id) && fronts.includes(at)));

  /** A seat's cards at a province, with those that are only drafted. */
  const army = (seat: number, province: number) =>
    inPlay(state, seat).filter(({ id, assigned }) => (plan.get(id) ?? assigned) === province);

  function assign(id: number) {
    const others = [...plan].filter(([other]) => other !== id);
    draft(target === undefined || plan.get(id) === target ? others : [...others, [id, target]]);
  }

  async function send() {
    for (const province of new Set(plan.values())) {
      const cards = ready.filter((id) => plan.get(id) === province);
      if (!side || isRefusal(await move(side, { cards, province }))) return;
    }
    // If time ran out meanwhile, a pass would end the next phase instead.
    if (table.session?.state.phase === "attack") await move("pass");
  }

  return { side, ready, fronts, target, aim, plan, army, assign, send };
}

/** Makes a card on the table, or its button in the prompt, answer whatever is being asked. */
export function usePicks(table: Props) {
  const { turn, move } = table;
  const orders = useOrders(table);
  const [chosen, setChosen] = useUntil<Choosable[]>(turn?.id, []);
  const choice = turn?.offers.find(({ name }) => name === "choose")?.args.cards;
  const { min, max } = choice?.kind === "some" ? choice : { min: 0, max: 0 };
  const producers = numbers(table, "produce", "card");
  const choosable = offered(table, "choose", "cards").filter((value) => typeof value !== "boolean");

  function choose(value: Choosable) {
    const others = chosen.filter((other) => other !== value);
    setChosen(chosen.includes(value) ? others : [...others, value].slice(-max));
  }

  /** What pressing a card does, if it can be picked. */
  function pickOf(id: Choosable): { verb: string; picked?: boolean; run(): unknown } | undefined {
    if (choosable.includes(id)) {
      const picked = chosen.includes(id);
      return { verb: picked ? "Chosen" : "Choose", picked, run: () => choose(id) };
    }
    if (typeof id === "string") return undefined;
    if (producers.includes(id)) return { verb: "Pay", run: () => move("produce", { card: id }) };
    if (!orders.ready.includes(id)) return undefined;
    const at = orders.plan.get(id);
    const verb = at === undefined ? "Send" : `To ${at + 1}`;
    return { verb, picked: at !== undefined, run: () => orders.assign(id) };
  }

  return { orders, chosen, least: min, values: [...producers, ...choosable], pickOf };
}
