import type { Terms } from "facedown";
import {
  BATTLE_HONOR,
  HAND_LIMIT,
  LAST_TURN,
  LOSING_HONOR,
  OTHER_CLAN_COST,
  WINNING_HONOR,
} from "../../../schema/dynasty/numbers.ts";
import type { Dynasty } from "../../../schema/dynasty.ts";
import { isSlow } from "../../slow/terms.ts";
import { Sign } from "./art.tsx";

/** All that is needed to play a game to its end. */
export function Help({ terms }: { terms: Terms<Dynasty> }) {
  return (
    <>
      <p>
        Win by destroying all four enemy provinces, by starting your turn with {WINNING_HONOR}{" "}
        honor, or by driving the enemy down to {LOSING_HONOR}. After turn {LAST_TURN}, the higher
        honor wins.
      </p>
      <p>
        The bar at the foot of the table says what to do. Cards that you can use are lit and
        labelled. Press any card to read it. To begin, pass until the Dynasty phase, and recruit
        holdings for their gold.
      </p>
      <h3>Cards</h3>
      <ul>
        <li>
          <b>Holdings</b> and your <b>stronghold</b> make <Sign of="gold" /> gold. The number in a
          card's corner is its cost.
        </li>
        <li>
          <b>Personalities</b> fight with <Sign of="force" /> force, and have <Sign of="honor" />{" "}
          honor. One dies if its wounds reach its <Sign of="health" /> health. Wounds heal when the
          turn ends.
        </li>
        <li>
          <b>Strategies</b> are played once, from your hand, in either player's Action phase. None
          can be played once an attack has begun.
        </li>
        <li>
          Your <b>dynasty deck</b> fills your provinces, and your <b>fate deck</b> your hand. A deck
          that runs out is not refilled.
        </li>
        <li>
          A <b>bowed</b> card cannot pay or fight until it straightens, at the start of your turn.
        </li>
        <li>
          A small arrow marks a stat that something is changing. Press the card to see what, or Why?
          to follow a chain of abilities.
        </li>
      </ul>
      <h3>A turn</h3>
      <ol>
        <li>Your cards straighten, and the cards in your provinces turn face up.</li>
        <li>
          <b>Action.</b> You both take turns to play a strategy or use an ability, until you both
          pass.
        </li>
        <li>
          <b>Attack.</b> Send unbowed personalities to enemy provinces, if you wish. The enemy then
          sends defenders.
        </li>
        <li>
          <b>Dynasty.</b> Recruit cards from your provinces, or discard them. A province refills
          face down, and a holding arrives bowed. Once a turn, <b>proclaim</b> a personality that
          you have just recruited, to gain its honor.
        </li>
        <li>You draw a card, and discard down to {HAND_LIMIT}.</li>
      </ol>
      <h3>Paying</h3>
      <p>
        Pick cards to bow until their gold covers the price. You can cancel until then. A card pays
        once until it straightens, so keep some gold for recruiting. What is left over stays in your
        pool until the phase ends, and is spent first. The gold beside your name counts both your
        pool and your unbowed cards. Another clan's card costs {OTHER_CLAN_COST} more.
      </p>
      <h3>Battles</h3>
      <p>
        The side with more force destroys the other, and a tie destroys both. Health does not count
        here. You gain {BATTLE_HONOR} honor for each enemy card that loses, even one that an ability
        then saves. The province falls if the attack is more than the defence plus its{" "}
        <Sign of="strength" /> strength. Attackers go home bowed, so they cannot defend on the
        enemy's turn. The forecast beside each province leaves out abilities that have yet to act.
      </p>
      <h3>The Imperial Favor</h3>
      <p>
        In the Action phase, with more honor than the enemy, <b>lobby</b> by bowing a personality to
        take the <Sign of="favor" /> Favor. Give it up to draw a card, or to send an attacker home.
      </p>
      <h3>Legacy</h3>
      <p>
        Once in your Dynasty phase, you may banish a card from your hand to search your dynasty deck
        and face-down provinces for a Legacy card, and put it face up in a province.{" "}
        <b>If none is left to find, you lose.</b>
      </p>
      {terms.turnSeconds > 0 && (
        <>
          <h3>The clock</h3>
          <p>
            You have {terms.turnSeconds} seconds for each decision, not for a whole turn.{" "}
            {terms.bankSeconds > 0 &&
              `The clock also counts ${terms.bankSeconds} spare seconds, which must last the game. `}
            When time runs out, you pass, a payment is cancelled, or the first choice is made for
            you.{" "}
            {isSlow(terms)
              ? "The third time in a row, you forfeit."
              : terms.rated
                ? "If you are offline, or it happens twice in a row, you get one last wait and then forfeit."
                : "If you are offline, or it happens twice in a row, a bot plays for you until you come back."}
          </p>
        </>
      )}
    </>
  );
}
