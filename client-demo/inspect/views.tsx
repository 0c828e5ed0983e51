import type { Choice, Offer, Spec, StateOf } from "facedown";
import type { ClassOutline, InspectedView, Inspection } from "facedown/client";
import { Panels } from "../generic/panels.tsx";
import { eventLine, lineOf, type Names, titleOf } from "../generic/words.ts";

function choiceText(choice: Choice): string {
  if (choice.kind === "int") return `${choice.min} to ${choice.max}`;
  if (choice.kind === "text") return `${choice.min} to ${choice.max} characters`;
  if (choice.kind === "counts")
    return `${choice.min} to ${choice.max} of ${JSON.stringify(choice.of)}`;
  const count = choice.kind === "one" ? "one" : [...new Set([choice.min, choice.max])].join(" to ");
  return `${count} of [${choice.of.join(", ")}]`;
}

function offerLine({ name, args }: Offer): string {
  const parts = Object.entries(args).map(([arg, choice]) => `${arg} ${choiceText(choice)}`);
  return [titleOf(name), parts.join("; ")].filter(Boolean).join(": ");
}

function Lines({ title, lines }: { title: string; lines: string[] }) {
  return (
    <div class="generic-panel">
      <h3>{title}</h3>
      {lines.length === 0 && <p class="muted">None</p>}
      {lines.map((line, at) => (
        <p key={`${at} ${line}`}>{line}</p>
      ))}
    </div>
  );
}

interface Props {
  classes: ClassOutline[];
  shown: Inspection;
  names: Names;
}

function View({ classes, shown, names, view }: Props & { view: InspectedView }) {
  const { seat, events, offers, chosen } = view;
  const title = seat === null ? "A spectator" : `Seat ${seat}: ${names[seat]}`;
  const [state, before] = [view.state as StateOf<Spec>, view.before as StateOf<Spec>];
  const sealed = chosen ? [`Sealed: ${lineOf(chosen.name, chosen.args, names)}`] : [];
  return (
    <section class="inspect-view" aria-label={title}>
      <h2>{title}</h2>
      <Lines title="Events" lines={events.map((event) => eventLine(event, names))} />
      <Lines title="Offers" lines={[...offers.map(offerLine), ...sealed]} />
      <div class="inspect-state">
        <Panels
          classes={classes}
          view={{ state, before, seat, waiting: shown.waiting, deadlines: {} }}
        />
      </div>
    </section>
  );
}

/** What each seat and a spectator had after one step, side by side. */
export function Views(props: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="inspect-views" aria-label="Views" tabIndex={0}>
      {props.shown.views.map((view) => (
        <View key={view.seat ?? "spectator"} {...props} view={view} />
      ))}
    </section>
  );
}
