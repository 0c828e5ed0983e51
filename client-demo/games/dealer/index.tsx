import type { StateOf, Terms } from "facedown";
import { dealer } from "../../../schema/dealer.ts";
import { CLEAR_BONUS, WINNING_SCORE } from "../../../schema/numero/score.ts";
import type { Numero } from "../../../schema/numero/spec.ts";
import { Credit, TakeHelp, WildHelp } from "../../numero/help.tsx";
import { Equation, numeroPage } from "../../numero/page.tsx";
import type { GamePage } from "../../page.ts";
import { counted } from "../../pieces/words.ts";

const OURS = [
  "A deal that allows no take is shuffled again.",
  "What is left in the centre goes to nobody.",
  `A score of ${WINNING_SCORE} wins.`,
];

function Help({ terms: { rules } }: { terms: Terms<Numero> }) {
  return (
    <>
      <p>
        Numero by yourself: keep taking for as long as you can. Your hand and the centre are filled
        up to five after every turn, and every turn must be a take.
      </p>
      <p>
        <TakeHelp /> You may use the wild cards in the centre as well as your own.
      </p>
      <h3>Scoring</h3>
      <p>
        The game ends when no take is left. A card won scores 1, clearing the centre scores{" "}
        {CLEAR_BONUS}, and a card still held costs 1. You win with {WINNING_SCORE} points or more.
      </p>
      <WildHelp level={rules.level} />
      <Credit ours={OURS} />
    </>
  );
}

function headline({ ending, winners, seats: [player] }: StateOf<Numero>): string | undefined {
  const points = counted(player?.total ?? 0, "point");
  if (ending !== "cleared" && ending !== "stuck") return undefined;
  if (winners.length === 0) return `No take is left: ${points}, and ${WINNING_SCORE} would win`;
  return `${ending === "cleared" ? "The deck is beaten" : "A win"}: ${points}!`;
}

export default {
  ...numeroPage,
  // It has only some of the moves, and the table shows only those that are offered.
  spec: dealer as Numero,
  pitch: "The Numero solitaire. Every turn must be a take: how far into the deck can you get?",
  Emblem: () => <Equation terms={[26, 69, "=", 48]} />,
  Help,
  headline,
  describe(event, names) {
    // There is one round and one player, so neither needs telling.
    if (event.type === "dealt") return "The cards are dealt.";
    if (event.type === "gameOver" && event.winners.length > 0) return `${names[0]} wins.`;
    return event.type === "roundOver" ? "" : numeroPage.describe(event, names);
  },
  quick: { rules: { level: 3 }, turnSeconds: 0 },
} satisfies GamePage<Numero>;
