import type { Terms } from "facedown";
import type { GameInfo } from "facedown/client";
import type { GamePage, TableProps } from "../page.ts";
import { Monogram } from "./emblem.tsx";
import { GenericTable } from "./table.tsx";
import { eventLine, textOf, titleOf } from "./words.ts";

function Help({ info, terms }: { info: GameInfo; terms: Terms }) {
  const rules = Object.entries(terms.rules ?? {});
  return (
    <>
      {info.description && <p>{info.description}</p>}
      <p>
        This game has no page of its own, so the table shows its state just as you may see it. On
        your move, every legal move is offered at the foot of the table.
      </p>
      <ul>
        <li>A gold outline marks what the latest step changed.</li>
        <li>A face-down card stands for something that is hidden from you.</li>
        <li>The small number on an item is its place in its list, from 0.</li>
      </ul>
      {rules.length > 0 && (
        <>
          <h3>The rules of this match</h3>
          <ul>
            {rules.map(([name, value]) => (
              <li key={name}>
                {titleOf(name)}: {textOf(value, name, [])}
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

/** The page of a game that has none. Given a game's own page, it replaces only the table. */
export function genericPage(info: GameInfo, own?: GamePage): GamePage {
  const Table = (table: TableProps) => <GenericTable classes={info.classes} table={table} />;
  if (own)
    return {
      ...own,
      Table,
      beat: undefined,
      advance: undefined,
      ownActions: undefined,
      moveWords: undefined,
    };
  return {
    pitch: "Played on a plain table, straight from its rules.",
    stillTimed: "If this game has answers out of turn or a buy-in, some waits are still timed.",
    Emblem: () => <Monogram name={info.name} />,
    Help: ({ terms }) => <Help info={info} terms={terms} />,
    Table,
    // The log words the framework's events itself.
    describe: (event, names) =>
      info.events.includes(event.type) ? eventLine(event, names) : undefined,
  };
}
