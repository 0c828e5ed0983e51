import type { Terms } from "facedown";
import { parseCards, rankHand } from "facedown/kits/cards";
import type { Holdem } from "../../../schema/holdem.ts";
import { chipsText } from "../../pieces/amount.tsx";
import { PlayingCard } from "../../pieces/card.tsx";
import { isSlow } from "../../slow/terms.ts";

const EXAMPLES = [
  "9h 8h 7h 6h 5h",
  "Qs Qh Qd Qc 4s",
  "Ks Kd Kc 5h 5s",
  "Ad Jd 8d 6d 2d",
  "Tc 9d 8s 7h 6c",
  "7s 7h 7d Kc 2h",
  "Jh Jc 4d 4s Ah",
  "Ts Th Ad 8c 3s",
  "Ac Qd 9s 6h 3c",
].map(parseCards);

/** The rules, at this table's stakes. */
export function Help({ terms }: { terms: Terms<Holdem> }) {
  const { rules } = terms;
  const payer = rules.antePaidBy === "everyone" ? "Everyone" : "The big blind";
  return (
    <>
      <p>
        Make the best five cards from your own two and the five on the board, or bet so that
        everyone else folds. You bring {chipsText(rules.minBuyIn)} to {chipsText(rules.maxBuyIn)}{" "}
        chips from your wallet, and take your stack back when you leave.
      </p>
      <ol>
        <li>
          <b>Blinds.</b> The two players after the dealer button (D) put in{" "}
          {chipsText(rules.smallBlind)} (SB) and {chipsText(rules.bigBlind)} (BB). With two players,
          the button is the small blind.
          {rules.ante > 0 && ` ${payer} also pays an ante of ${chipsText(rules.ante)}.`}
        </li>
        <li>
          <b>Betting</b> comes after the deal, the flop (three cards), the turn and the river (one
          each). Fold to give up, check if there is nothing to pay, call to match the bet, or raise
          by at least the last bet or raise.
        </li>
        <li>
          <b>Showdown.</b> Show your cards to claim the pot, or give it up and keep them hidden
          ("muck"). Equal hands split the pot.
        </li>
      </ol>
      <p>
        If you are all in, you can win from each player only as much as you put in. The rest makes a
        side pot for the others. If your clock runs out, you check if that is free, and otherwise
        fold.{" "}
        {isSlow(terms) ? "If you miss three turns in a row, you sit out." : "You then sit out."}
      </p>
      <h3>Missed blinds</h3>
      <p>
        Everyone pays the blinds in turn, so you cannot avoid them by sitting out or by leaving. If
        the big blind passed you while you sat out, you owe both blinds. If only the small blind
        did, you owe that one. If you join a game that is under way, you usually owe a big blind.
      </p>
      <p>
        {rules.autoBlinds
          ? "At this table, what you owe is posted for you when you are dealt in."
          : "You can post what you owe and be dealt in, or wait until the big blind reaches you and pay nothing extra."}{" "}
        A missed big blind counts as your bet, and a missed small blind goes straight into the pot.
        While you owe a blind, you cannot come in on the button, in the small blind or between the
        two, so you may have to wait until the button has passed you.
      </p>
      <h3>The hands, best first</h3>
      <ol class="holdem-ranks">
        {EXAMPLES.map((cards) => (
          <li key={cards.join()}>
            {cards.map((card) => (
              <PlayingCard key={card} card={card} />
            ))}
            <b>{rankHand(cards).kind}</b>
          </li>
        ))}
      </ol>
    </>
  );
}
