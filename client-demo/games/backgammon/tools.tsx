import { useState } from "preact/hooks";
import { gamePoints, RESULTS, type Result } from "../../../schema/backgammon/scoring.ts";
import { scoreOf } from "../../../schema/backgammon/table.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import { Dialog } from "../../design/dialog.tsx";
import type { TableProps } from "../../page.ts";
import { History, pointsOf } from "./history.tsx";

type Props = TableProps<Backgammon>;

/** A level of resignation, with what it would cost now. */
export function resignationOf({ state, terms: { rules } }: Props, level: Result): string {
  const points = gamePoints(scoreOf({ state, rules }), state.cube, level);
  return `${level === "single" ? "single game" : level}, for ${pointsOf(points)}`;
}

/** The buttons for the games so far and for resigning, with their dialogs. */
export function Tools(table: Props) {
  const { actions, act, session, seat, state } = table;
  const [open, setOpen] = useState<"games" | "resign">();
  const close = () => setOpen(undefined);
  const choice = actions.find(({ name, args }) => name === "resign" && args.level)?.args.level;
  const levels = choice?.kind === "one" ? choice.of : [];
  return (
    <div class="backgammon-tools">
      <button type="button" class="button quiet" onClick={() => setOpen("games")}>
        Scores
      </button>
      {session && seat !== null && !state.over && (
        <button
          type="button"
          class="button quiet"
          disabled={!choice}
          onClick={() => setOpen("resign")}
        >
          Resign
        </button>
      )}
      {open === "games" && (
        <Dialog title="Games so far" onClose={close}>
          <History {...table} />
        </Dialog>
      )}
      {open === "resign" && (
        <Dialog title="Resign this game" onClose={close}>
          <div class="stack">
            <p>Your opponent may accept or decline. Play goes on meanwhile.</p>
            {RESULTS.map((level) => (
              <button
                key={level}
                type="button"
                class="button danger"
                disabled={!levels.includes(level)}
                onClick={() => {
                  close();
                  void act("resign", { level });
                }}
              >
                Offer a {resignationOf(table, level)}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}
