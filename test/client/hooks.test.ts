import { useEvents } from "facedown/react";
import { createElement, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { expect, onTestFinished, test, vi } from "vitest";

/** A root for components that draw nothing, and so need no DOM. Returns how to render one at once. */
function blankRoot() {
  vi.stubGlobal("window", { HTMLIFrameElement: class {} });
  const page = { nodeType: 9, addEventListener() {}, body: null };
  const root = createRoot({ ...page, nodeType: 1, tagName: "DIV", ownerDocument: page });
  onTestFinished(async () => {
    root.unmount();
    // React still has a task queued, which reads `window`.
    await new Promise((done) => setImmediate(done));
    vi.unstubAllGlobals();
  });
  return (element) => flushSync(() => root.render(createElement(StrictMode, null, element)));
}

function fakeSession() {
  const listeners = new Set();
  return {
    onEvents(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    tell(type) {
      for (const listener of listeners) flushSync(() => listener({ events: [{ type }] }));
    },
  };
}

/** Everything that `Log` has rendered. */
const shown = new Set();

function Log({ name, session }) {
  shown.add([name, ...useEvents(session).map(({ type }) => type)].join(" "));
  return null;
}

test("useEvents gives each event once, and never those of the match before", () => {
  const render = blankRoot();
  const [first, second] = [fakeSession(), fakeSession()];
  render(createElement(Log, { name: "first", session: first }));
  first.tell("a");
  first.tell("b");
  render(createElement(Log, { name: "second", session: second }));
  first.tell("late");
  second.tell("c");
  expect([...shown]).toEqual(["first", "first a", "first a b", "second", "second c"]);
});
