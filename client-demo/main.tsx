import "./shell/no-eval.ts";
import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";
import { guardPresses } from "facedown/client";
import { render } from "preact";
import { pace } from "./shell/address.ts";
import { App } from "./shell/app.tsx";

document.documentElement.classList.toggle("still", pace === 0);
guardPresses(window);
render(<App />, document.body);
