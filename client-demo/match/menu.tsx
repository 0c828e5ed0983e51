import { isRefusal, type Offer } from "facedown";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Icon } from "../design/icon.tsx";
import { titleOf } from "../generic/words.ts";
import { InspectorLink } from "../inspect/link.tsx";
import { go, linkTo, onOtherTable, plainTable } from "../shell/address.ts";
import { hasPage } from "../shell/pages.ts";
import { mayPlan, PlanDialog } from "../slow/plan.tsx";
import { Invite } from "./invite.tsx";
import type { Live } from "./live.ts";
import { ConfirmResigning } from "./resign.tsx";
import { shown } from "./stage.tsx";
import { Downloads } from "./tools.tsx";

const LABELS: Record<string, string> = {
  addBot: "Add a bot",
  cancel: "Cancel the match",
  leave: "Leave the table",
  pause: "Ask for a pause",
  resume: "Go on without a pause",
  resign: "Resign",
  sitIn: "Sit back in",
  sitOut: "Sit out",
  topUp: "Add chips",
  undo: "Take back your move",
};

/** The frame can fill in whole numbers. Any other choice needs a control on the game's table. */
const isSimple = ({ args }: Offer) => Object.values(args).every(({ kind }) => kind === "int");

interface ActionProps {
  live: Live;
  offer: Offer;
  onDone(): void;
  onResign(): void;
}

function Action({ live, offer, onDone, onResign }: ActionProps) {
  const { name } = offer;
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (name === "resign") return onResign();
    const fields = [...new FormData(event.currentTarget as HTMLFormElement)];
    const args = Object.fromEntries(fields.map(([field, value]) => [field, Number(value)]));
    if (isRefusal(await shown(live.session.act(name, args)))) return;
    onDone();
    if (name === "leave") go("#/");
  }
  return (
    <form class="action" onSubmit={submit}>
      {Object.entries(offer.args).map(
        ([field, choice]) =>
          choice.kind === "int" && (
            <input
              key={field}
              type="number"
              required
              name={field}
              aria-label={field}
              min={choice.min}
              max={choice.max}
              defaultValue={String(choice.max)}
            />
          ),
      )}
      <button type="submit" class="button">
        {LABELS[name] ?? titleOf(name)}
      </button>
    </form>
  );
}

/** What can be done apart from moves: the seat's actions, links and downloads. */
export function Menu({ live, actions }: { live: Live; actions: Offer[] }) {
  const { session, page } = live;
  const { game, id, state } = session;
  const [open, setOpen] = useState<"menu" | "resign" | "plan">();
  const close = () => setOpen(undefined);
  const stake = page.stake?.(session.terms.rules);
  const hasRoom =
    !state.over && !session.terms.rated && state.seats.some(({ status }) => status === "empty");
  // The waiting room has the host's controls, and none of the game's own.
  const onTable = state.round > 0 ? page.ownActions : ["start", "cancel"];
  return (
    <>
      <button type="button" class="button quiet" onClick={() => setOpen("menu")}>
        <Icon name="menu" />
        <span class="bar-label">Menu</span>
      </button>
      {open === "resign" && (
        <ConfirmResigning
          stake={stake}
          onConfirm={() => shown(session.act("resign"))}
          onClose={close}
        />
      )}
      {open === "plan" && <PlanDialog live={live} onClose={close} />}
      {open === "menu" && (
        <Dialog title="This match" onClose={close}>
          <div class="stack">
            {hasRoom && <Invite label="Link to a free seat" link={linkTo("play", game, id)} />}
            <Invite label="Link for spectators" link={linkTo("watch", game, id)} />
            <a class="button" href={linkTo("replay", game, id)}>
              Replay so far
            </a>
            {hasPage(game) && (
              <a class="button" href={onOtherTable()}>
                {plainTable ? "Back to the game's own table" : "Open on the generic table"}
              </a>
            )}
            {mayPlan(live) && (
              <button type="button" class="button" onClick={() => setOpen("plan")}>
                Set moves in advance
              </button>
            )}
            <InspectorLink id={id} />
            <Downloads listed={live} id={id} />
            {actions
              .filter((offer) => isSimple(offer) && !onTable?.includes(offer.name))
              .map((offer) => (
                <Action
                  key={offer.name}
                  live={live}
                  offer={offer}
                  onDone={close}
                  onResign={() => setOpen("resign")}
                />
              ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
