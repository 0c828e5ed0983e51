import { Icon } from "../design/icon.tsx";
import { serverUrl } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";

let asked: Promise<boolean> | undefined;

/** Whether the server has an inspector for this browser. */
export function hasInspector(): Promise<boolean> {
  asked ??= fetch(`${serverUrl}/games`, { method: "HEAD" }).then(
    ({ headers }) => headers.has("facedown-inspector"),
    () => false,
  );
  return asked;
}

/** A link to the inspector, or to one match in it. Outside development it is nothing. */
export function InspectorLink({ id }: { id?: string }) {
  const { value: there } = useLoaded(hasInspector, []);
  if (!there) return null;
  // Beside a match it gets a tab of its own, so that the seat stays connected.
  return (
    <a class="button" href={`#/inspect/${id ?? ""}`} target={id && "_blank"}>
      <Icon name="eye" />
      Inspector
    </a>
  );
}
