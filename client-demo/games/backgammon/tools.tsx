import { useState } from "preact/hooks";
import { gamePoints, RESULTS, type Result } from "../../../schema/backgammon/scoring.ts";
import { scoreOf } from "../../../schema/backgammon/table.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import { Dialog } from "../../design/dialog.tsx";
import { ConfirmResigning } from "../../match/resign.tsx";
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
  const [open, setOpen] = useState<"games" | "resign" | "match">();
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
          disabled={!actions.some(({ name }) => name === "resign")}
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
        <Dialog title="Resign" onClose={close}>
          <div class="stack">
            <p>
              Offer this game, which your opponent may accept or decline. Play goes on meanwhile.
            </p>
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
            <p>Or lose the whole match at once, which needs no answer.</p>
            <button type="button" class="button danger" onClick={() => setOpen("match")}>
              Give up the match
            </button>
          </div>
        </Dialog>
      )}
      {open === "match" && (
        <ConfirmResigning
          stake={table.terms.rules.stake}
          // With no level it is the framework's action, which the game's types do not know.
          onConfirm={() => act("resign", {} as never)}
          onClose={close}
        />
      )}
    </div>
  );
}
