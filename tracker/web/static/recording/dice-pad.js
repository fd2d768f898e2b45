// The screen on which rolls are tapped in.
import { $, $$, counted, element } from "../shared/dom.js";
import * as queue from "../shared/queue.js";
import { drawRoll, setFor, setName, spoken } from "./dice.js";
import { inTurn } from "./pad.js";
import { addRoll, correctRoll, currentSet, finishSet, undoRoll } from "./roll-set.js";

const ROLLS_IN_VIEW = 6;
const pad = $("#pad");
let correcting = null;
let typed = "";

export function drawPad(set) {
  const { setup, rolls, counts, session } = set;
  const casino = session.kind === "casino";
  const chosen = rolls.findIndex(({ id }) => id === correcting);
  if (chosen < 0) correcting = null;
  const ended = set.full && !correcting;

  pad.classList.toggle("told-apart", setup.told_apart);
  $("#roll-count").textContent = rolls.length;
  $("#roll-goal").textContent = casino ? (rolls.length === 1 ? "roll" : "rolls") : `of ${setup.planned_rolls}`;
  Object.assign($("progress", pad), { hidden: casino, max: setup.planned_rolls ?? 1, value: rolls.length });
  const puck = counts.out ? "Seven out" : counts.point ? `Point is ${counts.point}` : "Come-out";
  $("#pad-title").textContent = casino ? puck : session.shooter;
  $("#pad-set").textContent = `${setName(setFor(setup, counts.point))} · ${casino ? session.shooter : setup.purpose}`;
  $("#pad-line").textContent = correcting ? `Tap what roll ${chosen + 1} really was.` : runningCounts(set);
  drawLastRolls(rolls);

  $("#face-keys").hidden = ended || set.totalsOnly;
  $("#total-keys").hidden = ended || !set.totalsOnly;
  $("#pad-end").hidden = !ended;
  $("#pad-end p").textContent = casino ? "Seven out." : `That is all ${setup.planned_rolls}.`;
  $("#undo").disabled = !rolls.length;
  $("#undo span").textContent = correcting ? `Undo roll ${chosen + 1}` : "Undo";
  // Not in practice, where entering only the bad rolls as totals would hide them from the test.
  $("#switch-keys").hidden = !casino;
  $("#switch-keys").textContent = set.totalsOnly ? "Dice" : "Totals";
  $("#stop").hidden = ended;
}

export function runningCounts({ counts, session, hideScores, finished, rolls }) {
  if (!rolls.length && !finished) return "Tap each roll. A die off the table is no roll.";
  if (hideScores && !finished) return "Scores are hidden until the set ends.";
  const sevens = counted(counts.sevens, "seven");
  if (session.kind === "casino") return `${counted(counts.made, "point")} made · ${sevens}`;
  if (!counts.classified) return sevens;
  return `On axis ${counts.onAxis} · zero pitch ${counts.zero} · double ${counts.double} · ${sevens}`;
}

function drawLastRolls(rolls) {
  const first = Math.max(0, rolls.length - ROLLS_IN_VIEW);
  const buttons = rolls.slice(first).map((roll, index) => {
    const number = first + index + 1;
    const attributes = {
      class: "roll",
      "data-roll": roll.id,
      "aria-pressed": roll.id === correcting,
      "aria-label": `Correct roll ${number}, ${spoken(roll)}`,
    };
    return element("button", attributes, drawRoll(roll), element("small", {}, roll.refused ? "refused" : number));
  });
  // Replacing a button under a finger would swallow the tap.
  const fresh = element("div", {}, ...buttons);
  if (fresh.innerHTML !== $("#last-rolls").innerHTML) $("#last-rolls").replaceChildren(...buttons);
}

// Reads the set afresh for each action, since another tab may have changed it.
const withSet = (action) =>
  inTurn(async () => {
    const set = await currentSet();
    if (set && !set.finished) await action(set);
  });

function takeCorrecting(set) {
  const roll = set.rolls.find(({ id }) => id === correcting);
  correcting = null;
  return roll;
}

const enter = (result) =>
  withSet(async (set) => {
    const wrong = takeCorrecting(set);
    if (!wrong && set.full) return;
    await (wrong ? correctRoll(set, wrong, result) : addRoll(set, result));
    navigator.vibrate?.(10);
  });

const undo = () =>
  withSet((set) => {
    const roll = takeCorrecting(set) ?? set.rolls.at(-1);
    return roll && undoRoll(set, roll);
  });

function finish(set) {
  // A warm-up never counts, so stopping one early costs nothing.
  const short = set.setup.planned_rolls && !set.full && set.setup.purpose !== "warm-up";
  const warning = `Stop at ${set.rolls.length} of ${set.setup.planned_rolls}? The rolls still count, and the set is marked unfinished.`;
  if (!short || confirm(warning)) return finishSet(set);
}

function press(key) {
  const [left, right] = key.split("-").map(Number);
  enter(right ? { left, right } : { total: left });
}

function type(event) {
  if (pad.hidden || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === "Backspace" && !typed) undo();
  const keys = $$(".keys:not([hidden]) button", pad);
  const digits = (key) => key.value.replace("-", "");
  // A separator, as in 3-4, changes nothing; any other key forgets a half-typed roll.
  if (/^\d$/.test(event.key)) typed += event.key;
  else if (!["-", "/", " ", "Shift"].includes(event.key)) typed = "";
  const whole = keys.find((key) => digits(key) === typed);
  if (whole) press(whole.value);
  if (whole || !keys.some((key) => digits(key).startsWith(typed))) typed = "";
  for (const key of keys) key.classList.toggle("typed", Boolean(typed) && digits(key).startsWith(typed));
}

export function setUpPad() {
  pad.onclick = ({ target }) => {
    const button = target.closest("button");
    // Or the space between two typed rolls would press this button again.
    if (button?.matches(":not(:focus-visible)")) button.blur();
    if (button?.closest(".keys")) press(button.value);
    const { roll } = button?.dataset ?? {};
    if (roll) withSet((set) => ((correcting = correcting === roll ? null : roll), drawPad(set)));
  };
  $("#undo").onclick = undo;
  $("#stop").onclick = $("#finish").onclick = () => withSet(finish);
  $("#switch-keys").onclick = () =>
    withSet((set) => queue.remember({ rollSet: { ...set.note, totalsOnly: !set.totalsOnly } }));
  document.addEventListener("keydown", type);
}
