import { useState } from "preact/hooks";
import { CLANS } from "../../../schema/dynasty/card-rules.ts";
import { deckOf, standardCards } from "../../../schema/dynasty/cards.ts";
import { Dialog } from "../../design/dialog.tsx";
import { Face } from "./face.tsx";
import { cardsOf, numbers, offered, type Player, type Props, type State } from "./view.ts";
import "./legacy.css";

interface Asked {
  table: Props;
  player: Player;
}

/** The names of a seat's Legacy cards that have not turned up yet. */
function unfound(state: State, player: Player): string[] {
  const clan = CLANS.find((name) => name === player.clan);
  const deck = clan ? deckOf(standardCards, clan) : [];
  const left = deck.filter(({ legacy }) => legacy).map(({ name }) => name);
  const inSight = cardsOf(state, player).map(({ name }) => name);
  for (const name of [...inSight, ...player.discards, ...player.banished]) {
    if (left.includes(name)) left.splice(left.indexOf(name), 1);
  }
  return left;
}

interface Choice<Value> {
  title: string;
  /** As in the state, an empty `name` is a face-down card. With none, there is no card. */
  options: { value: Value; name: string | undefined; label: string }[];
  chosen: Value | undefined;
  onChoose(value: Value): void;
}

/** One of several cards, each shown in full. */
function CardChoice<Value>({ title, options, chosen, onChoose }: Choice<Value>) {
  return (
    <>
      <h3>{title}</h3>
      <fieldset class="dynasty-pile" aria-label={title}>
        {options.map(({ value, name, label }) => (
          <label key={value} class="dynasty-option">
            {name ? (
              <Face name={name} />
            ) : (
              <span class={name === "" ? "dynasty-back" : "dynasty-gap"} />
            )}
            <span>
              <input
                type="radio"
                name={title}
                checked={value === chosen}
                onChange={() => onChoose(value)}
              />
              {label}
            </span>
          </label>
        ))}
      </fieldset>
    </>
  );
}

/** The way to a Legacy search, which leads through a warning. */
export function LegacySearch({ table, player }: Asked) {
  const [open, setOpen] = useState(false);
  const [card, setCard] = useState<number>();
  const left = unfound(table.state, player);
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
        <Dialog wide title="Search for a Legacy card?" onClose={close}>
          <div class="prose">
            {left.length === 0 ? (
              <p class="dynasty-warning">
                Every Legacy card of yours has already turned up. A search that finds nothing loses
                the game.
              </p>
            ) : (
              <>
                <p>
                  Banish a card from your hand to put one of these face up in a province. You must
                  still recruit it.
                </p>
                <div class="dynasty-pile">
                  {left.map((name, at) => (
                    <Face key={at} name={name} />
                  ))}
                </div>
              </>
            )}
            <CardChoice
              title="Card to banish"
              options={player.hand
                .filter(({ id }) => allowed.includes(id))
                .map(({ id, name }) => ({ value: id, name, label: "Banish" }))}
              chosen={card}
              onChoose={setCard}
            />
            <div class="row dynasty-decide">
              <button
                type="button"
                class={left.length > 0 ? "button primary" : "button danger"}
                disabled={card === undefined}
                onClick={search}
              >
                {left.length > 0 ? "Banish and search" : "Search and lose"}
              </button>
              <button type="button" class="button" onClick={close}>
                Do not search
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Which of the cards that a search found goes into which province. Close it to see the table. */
export function Fetch({ table, player }: Asked) {
  const finds = offered(table, "fetch", "found").map(String);
  const [open, setOpen] = useState(true);
  const [found, setFound] = useState(finds[0]);
  const [province, setProvince] = useState<number>();

  function place() {
    if (found && province !== undefined) void table.move("fetch", { found, province });
  }

  return (
    <>
      <button type="button" class="button primary" onClick={() => setOpen(true)}>
        Place the Legacy card…
      </button>
      {open && (
        <Dialog wide title="Place the Legacy card" onClose={() => setOpen(false)}>
          <div class="prose">
            <p>Any other card in the province that you choose is discarded.</p>
            <CardChoice
              title="Card found"
              options={finds.map((value) => {
                // A find is worded "NAME, in PLACE".
                const at = value.lastIndexOf(", in ");
                return { value, name: value.slice(0, at), label: `From ${value.slice(at + 5)}` };
              })}
              chosen={found}
              onChoose={setFound}
            />
            <CardChoice
              title="Where it goes"
              options={numbers(table, "fetch", "province").map((value) => ({
                value,
                name: player.provinces[value]?.card?.name,
                label: `Province ${value + 1}`,
              }))}
              chosen={province}
              onChoose={setProvince}
            />
            <div class="row dynasty-decide">
              <button
                type="button"
                class="button primary"
                disabled={province === undefined}
                onClick={place}
              >
                Put it there
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
