// The dice page: the start form, then the pad, then the set's scores.
import { $, counted, url } from "../shared/dom.js";
import * as queue from "../shared/queue.js";
import { link } from "../shared/sync.js";
import { drawPad, runningCounts, setUpPad } from "./dice-pad.js";
import { fetchCopy, formValues, inTurn, keepCopyFresh, runPad, showScreen } from "./pad.js";
import { currentSet } from "./roll-set.js";
import { isCurrent, takenUp } from "./session.js";
import { drawSetForm, setUpSetForm, start } from "./set-form.js";

let scored;

async function draw() {
  const set = await currentSet();
  if (set && !set.finished) {
    drawPad(set);
    return showScreen("pad");
  }
  await drawSetForm();
  if (!set || !(set.finishedLate || (await isCurrent(set.session)))) return showScreen("start");
  // A set from an earlier session shows its scores, but that session takes no more sets.
  $("#again").hidden = $("#end-session").hidden = Boolean(set.finishedLate);
  $("#done-title").textContent = counted(set.rolls.length, "roll");
  $("#done-counts").textContent = runningCounts(set);
  $("#again").textContent = againLabel(set);
  if (scored !== set.topic) {
    $("#scores").replaceChildren();
    $("#scores-wait").hidden = false;
    if (set.allSent && !link.problem) fetchScores(set.topic);
  }
  showScreen("done");
}

function againLabel({ session, setup }) {
  if (session.kind === "casino") return "Next turn";
  const { purpose, planned_rolls } = formValues($("#start"));
  return purpose === setup.purpose ? "Same again" : `Start a ${purpose} of ${planned_rolls}`;
}

async function fetchScores(topic) {
  scored = topic;
  try {
    const response = await fetch(url(`${topic}/summary`));
    const markup = await response.text();
    if (!response.ok || scored !== topic) return;
    // The server has escaped every word of the person's in this.
    $("#scores").innerHTML = markup;
    $("#scores-wait").hidden = true;
  } catch {
    scored = null;
  }
}

// A link from a set's page: go on with a set that may have been begun on another device.
async function resume(id) {
  const topic = `roll-sets/${id}`;
  history.replaceState(null, "", location.pathname);
  const setup = await fetchCopy(topic);
  if (!setup) return;
  const session = { ...setup.session, topic: `sessions/${setup.session.id}` };
  const totalsOnly = setup.rolls.length > 0 && setup.rolls.every((roll) => !roll.left);
  const rollSet = { topic, session, setup, totalsOnly, finished: false };
  await queue.remember({ ...(await takenUp(session, setup.started_at)), rollSet });
}

const wanted = /^#continue=([\w-]+)$/.exec(location.hash);
if (wanted) inTurn(() => resume(wanted[1]));
inTurn(setUpSetForm);
setUpPad();
runPad(draw);
keepCopyFresh("rollSet");
$("#again").onclick = () => inTurn(async () => ($("#start").checkValidity() ? start() : queue.remember({ rollSet: null })));
$("#new-set").onclick = () => inTurn(() => queue.remember({ rollSet: null }));
