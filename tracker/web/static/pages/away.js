// Says whether this browser could open the pads with no server.
import { $$ } from "../shared/dom.js";

function show(state) {
  for (const part of $$("[data-readiness]")) part.hidden = part.dataset.readiness !== state;
}

show(isSecureContext ? "waiting" : "plain");
navigator.serviceWorker?.ready.then(() => show("ready"));
