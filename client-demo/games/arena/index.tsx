import type { Terms } from "facedown";
import { arena } from "../../../schema/arena.ts";
import { CLEAR_BONUS } from "../../../schema/numero/score.ts";
import { Credit, TakeHelp, WildHelp } from "../../numero/help.tsx";
import { Equation, numeroPage } from "../../numero/page.tsx";
import type { GamePage } from "../../page.ts";

const OURS = [
  "Anyone may take a build, extend it or add it to another.",
  "Wild cards that lie by themselves do not prevent a clearance, and go to whoever makes it.",
  "A last play may always be a pass.",
  "A match is three rounds, unless you choose otherwise.",
];

function Help({ terms: { rules } }: { terms: Terms<typeof arena> }) {
  return (
    <>
      <p>
        Win cards from the centre by making sums. The highest total after{" "}
        {rules.rounds === 1 ? "one round" : `${rules.rounds} rounds`} wins
        {rules.stake > 0 && ` the stakes, ${rules.stake} chips from each player`}. On your turn,
        play one number card in one of three ways, and draw back to five.
      </p>
      <ul>
        <li>
          <TakeHelp />
        </li>
        <li>
          <b>Build.</b> Join your card and some piles into one, whose total you hold: put a 3 on an
          8 if you have an 11 to take it with later. Somebody else may get there first.
        </li>
        <li>
          <b>Discard.</b> Leave the card in the centre. A hand of nothing but wild cards is
          discarded whole.
        </li>
      </ul>
      <h3>Scoring</h3>
      <p>
        Once the deck is gone and somebody runs out, the others each get a last take. Whoever took
        last gets the centre. A card won scores 1, clearing the centre scores {CLEAR_BONUS}, and a
        card still held costs 1.
      </p>
      <WildHelp level={rules.level} />
      <Credit ours={OURS} />
    </>
  );
}

export default {
  ...numeroPage,
  spec: arena,
  pitch: "Make sums to take cards. Build for your next turn, and hope that nobody steals it.",
  Emblem: () => <Equation terms={[3, "+", 22, "=", 41]} />,
  Help,
  stake: (rules) => rules.stake,
  quick: { rules: { level: 3, rounds: 2 }, turnSeconds: 180 },
} satisfies GamePage<typeof arena>;
