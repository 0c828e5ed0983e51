import type { StateOf, Terms } from "facedown";
import { dealer } from "../../../schema/dealer.ts";
import { CLEAR_BONUS } from "../../../schema/numero/score.ts";
import type { Numero } from "../../../schema/numero/spec.ts";
import { Credit, TakeHelp, WildHelp } from "../../numero/help.tsx";
import { Equation, numeroPage } from "../../numero/page.tsx";
import type { GamePage } from "../../page.ts";
import { counted } from "../../pieces/words.ts";

const OURS = [
  "A deal that allows no take is shuffled again.",
  "What is left in the centre goes to nobody.",
  "The game is won by getting through the deck and clearing the last centre.",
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
        {CLEAR_BONUS}, and a card still held costs 1. Getting through the whole deck is rare, so
        play for the score.
      </p>
      <WildHelp level={rules.level} />
      <Credit ours={OURS} />
    </>
  );
}

function headline({ ending, seats: [player] }: StateOf<Numero>): string | undefined {
  const points = counted(player?.total ?? 0, "point");
  if (ending === "cleared") return `The deck is beaten: ${points}!`;
  return ending === "stuck" ? `No take is left: ${points}` : undefined;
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
    return event.type === "roundOver" ? "" : numeroPage.describe(event, names);
  },
  quick: { rules: { level: 3 }, turnSeconds: 0 },
} satisfies GamePage<Numero>;
