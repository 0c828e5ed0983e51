import { isWild, pack, VALUE_LIMIT } from "../../schema/numero/cards.ts";
import { CLEAR_BONUS } from "../../schema/numero/score.ts";
import { labelOf, NumeroCard } from "./card.tsx";

/** How a take is made. */
export function TakeHelp() {
  return (
    <>
      <b>Take.</b> Your card wins piles that add up to it, in as many groups as you can find. A 9
      takes 4 + 5, and with them 2 + 7 and another 9.
    </>
  );
}

/** The wild cards of a level. */
export function WildHelp({ level }: { level: number }) {
  const wilds = pack(level).filter(isWild);
  return (
    <>
      <h3>Wild cards</h3>
      <p>
        Before your number card, play any wild cards you like: pick one, then the pile that it
        changes. A ÷3 turns a 12 into a 4, and stays on the pile.{" "}
        {wilds.length > 0
          ? `Level ${level} has these:`
          : "Level 1, which you are playing, has none."}
      </p>
      {wilds.length > 0 && (
        <div class="numero-shelf" role="img" aria-label={wilds.map(labelOf).join(", ")}>
          {wilds.map((card) => (
            <NumeroCard key={card} card={card} />
          ))}
        </div>
      )}
    </>
  );
}

/** Whose game it is, and which rules are not his. `ours` adds those of one of the two games. */
export function Credit({ ours }: { ours: string[] }) {
  return (
    <>
      <h3>Whose game it is</h3>
      <p>
        Numero is by Frank Drysdale, and its name is his trademark. Where we found no published
        rule, we made our own:
      </p>
      <ul>
        <li>Which wild cards there are, and that the pack has one of each.</li>
        <li>
          A wild card may go on any pile, and must leave a whole number from 1 to {VALUE_LIMIT}.
        </li>
        <li>Clearing the centre scores {CLEAR_BONUS}.</li>
        {ours.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </>
  );
}
