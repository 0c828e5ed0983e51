import "./shell/no-eval.ts";
import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";
import { render } from "preact";
import { pace } from "./shell/address.ts";
import { App } from "./shell/app.tsx";

document.documentElement.classList.toggle("still", pace === 0);
render(<App />, document.body);
