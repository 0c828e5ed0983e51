import "../design/tokens.css";
import "../design/base.css";
import "../design/controls.css";
import "./operator.css";
import { render } from "preact";
import { Toasts } from "../design/toasts.tsx";
import { route } from "../shell/address.ts";
import { useSignal } from "../shell/signal.ts";
import { changes, request, token } from "./api.ts";
import { Form } from "./controls.tsx";
import { Held, Match, Matches, NewMatch } from "./matches.tsx";
import { Events, Log } from "./records.tsx";
import { User, Users } from "./users.tsx";

const SCREENS = [
  { name: "users", label: "Users", All: Users, One: User },
  { name: "matches", label: "Matches", All: Matches, One: Match },
  { name: "held", label: "Held", All: Held },
  { name: "new", label: "New match", All: NewMatch },
  { name: "events", label: "Events", All: Events },
  { name: "log", label: "Log", All: Log },
];

async function signIn(field: (name: string) => string) {
  const typed = field("token");
  await request("GET", "log?limit=1", undefined, typed);
  token.set(typed);
}

function SignIn() {
  return (
    <section class="panel stack">
      <Form verb="Sign in" send={signIn}>
        <label class="field">
          ADMIN_TOKEN
          <input name="token" type="password" required autocomplete="off" />
        </label>
      </Form>
      <p class="muted">The token is forgotten when you reload or leave this page.</p>
    </section>
  );
}

/** A part of the address as it was before encoding. One that was typed by hand may not decode. */
function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function Screens() {
  const [wanted = "users", id] = useSignal(route);
  const screen = SCREENS.find(({ name }) => name === wanted);
  return (
    <>
      <nav class="row">
        {SCREENS.map(({ name, label }) => (
          <a key={name} class="button" href={`#/${name}`} aria-current={name === wanted}>
            {label}
          </a>
        ))}
      </nav>
      {!screen && <p role="alert">There is nothing at this address.</p>}
      {screen && (screen.One && id ? <screen.One key={id} id={decoded(id)} /> : <screen.All />)}
    </>
  );
}

function Operator() {
  const signedIn = useSignal(token) !== "";
  return (
    <>
      <header class="row">
        <h1>Facedown operator</h1>
        {signedIn && (
          <>
            <button
              type="button"
              class="button quiet"
              onClick={() => changes.set(changes.value + 1)}
            >
              Refresh
            </button>
            <button type="button" class="button quiet" onClick={() => token.set("")}>
              Sign out
            </button>
          </>
        )}
      </header>
      <main class="stack">{signedIn ? <Screens /> : <SignIn />}</main>
      <Toasts />
    </>
  );
}

render(<Operator />, document.body);
