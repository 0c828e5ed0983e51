import { useState } from "preact/hooks";
import { CLANS } from "../../../schema/dynasty/card-rules.ts";
import { deckOf, printedCard, standardCards } from "../../../schema/dynasty/cards.ts";
import { Dialog } from "../../design/dialog.tsx";
import { cardsOf, numbers, offered, type Player, type Props, type State } from "./view.ts";

/** How many Legacy cards a seat's deck began with, and how many of them have not been seen. */
function legaciesOf(state: State, player: Player) {
  const clan = CLANS.find((name) => name === player.clan);
  const all = clan ? deckOf(standardCards, clan).filter(({ legacy }) => legacy).length : 0;
  const inSight = [
    ...cardsOf(state, player).map(({ name }) => name),
    ...player.discards,
    ...player.banished,
  ];
  return { all, left: all - inSight.filter((name) => name && printedCard(name).legacy).length };
}

/** The way to a Legacy search, which leads through a warning. */
export function LegacySearch({ table, player }: { table: Props; player: Player }) {
  const [open, setOpen] = useState(false);
  const [card, setCard] = useState<number>();
  const { all, left } = legaciesOf(table.state, player);
  const allowed = numbers(table, "legacy", "card");
  const close = () => setOpen(false);

  function search() {
    close();
    if (card !== undefined) void table.move("legacy", { card });
  }

  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        Legacy search…
      </button>
      {open && (
        <Dialog title="Search for a Legacy card?" onClose={close}>
          <div class="stack">
            <p class="dynasty-warning">
              If the search finds nothing, you lose the game.{" "}
              {left > 0
                ? `Of your ${all} Legacy cards, ${left} ${left === 1 ? "is" : "are"} still to be found.`
                : "Every Legacy card of yours has already turned up, so this search will lose."}
            </p>
            <p>
              It looks through your dynasty deck and face-down provinces, and puts one Legacy card
              face up in a province. First, banish a card from your hand:
            </p>
            <fieldset class="dynasty-finds" aria-label="Card to banish">
              {player.hand
                .filter(({ id }) => allowed.includes(id))
                .map(({ id, name }) => (
                  <label key={id} class="button">
                    <input
                      type="radio"
                      name="banish"
                      checked={id === card}
                      onChange={() => setCard(id)}
                    />
                    {name}
                  </label>
                ))}
            </fieldset>
            <div class="row">
              <button type="button" class="button primary" onClick={close}>
                Do not search
              </button>
              <button
                type="button"
                class="button danger"
                disabled={card === undefined}
                onClick={search}
              >
                {left > 0 ? "Banish and search" : "Search and lose"}
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Which of the cards that a search found goes into which province. */
export function Fetch({ table, player }: { table: Props; player: Player }) {
  const finds = offered(table, "fetch", "found").map(String);
  const [found = "", setFound] = useState(finds[0]);
  const under = (at: number) => {
    const card = player.provinces[at]?.card;
    return card ? `, over ${card.name || "a face-down card"}` : "";
  };
  return (
    <>
      <fieldset class="dynasty-finds" aria-label="Card found">
        {finds.map((find) => (
          <label key={find} class="button dynasty-long">
            <input
              type="radio"
              name="found"
              checked={find === found}
              onChange={() => setFound(find)}
            />
            {table.state.question?.labels[find] ?? find}
          </label>
        ))}
      </fieldset>
      {numbers(table, "fetch", "province").map((province) => (
        <button
          key={province}
          type="button"
          class="button primary"
          onClick={() => table.move("fetch", { found, province })}
        >
          Province {province + 1}
          {under(province)}
        </button>
      ))}
    </>
  );
}
