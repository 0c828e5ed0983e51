import type { Terms } from "facedown";
import type { Backgammon } from "../../../schema/backgammon.ts";
import { pointsOf } from "./history.tsx";

/** The rules, and how the board is worked. */
export function Help({ terms: { rules } }: { terms: Terms<Backgammon> }) {
  return (
    <>
      <p>
        Race your fifteen checkers from point 24 down to your home, points 1 to 6, and then off the
        board. The first to {pointsOf(rules.points)} wins the match
        {rules.stake > 0 && ` and the stakes, ${rules.stake} chips from each player`}.
      </p>
      <h3>Moving</h3>
      <ul>
        <li>
          Drag a checker to a marked place, or pick one and then the other. The mark's number says
          how much of your roll it uses. You can undo until you confirm.
        </li>
        <li>
          Each die moves one checker, and doubles are played four times. You must use as many dice
          as you can, and the larger if only one will go.
        </li>
        <li>
          Two or more checkers close a point. Landing on a lone one sends it to the bar, and it must
          come back in before any other moves.
        </li>
        <li>
          With all fifteen home you may bear off. A die that is too large takes the rearmost
          checker.
        </li>
        <li>
          A dot marks a checker that has just moved, and a dashed ring where it was. Pips are how
          far a side still has to go.
        </li>
      </ul>
      <h3>Scoring</h3>
      <p>
        A game scores the value of the cube. A <b>gammon</b>, where the loser has borne nothing off,
        scores double. A <b>backgammon</b>, where they also have a checker on the bar or in the
        winner's home, scores triple. You may offer to resign at any of the three levels.
      </p>
      <h3>The cube</h3>
      <p>
        Before rolling you may double. Your opponent either <b>drops</b>, and loses the game at its
        old value, or <b>takes</b>, and alone may double next. When somebody first comes within one
        point of the match, the next game is the <b>Crawford game</b>, played without the cube.
      </p>
    </>
  );
}
