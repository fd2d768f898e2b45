// The scenario's bets and shooters: adding, moving and removing them.
import { $, $$, element } from "../shared/dom.js";
import { showWhatApplies } from "./dependent-fields.js";

const rowsOf = (part) => $$(`[data-rows=${part}] [data-row]`);
const nameField = (row) => $("[name$='.name']", row);
// A box stands for a shooter's row, so it follows a change of name.
const shooterOf = new WeakMap();

function renumber(part, rows = rowsOf(part)) {
  const chosen = rows.flatMap((row) => $$("[type=radio]:checked", row));
  rows.forEach((row, index) => {
    $("[data-number]", row).textContent = index + 1;
    for (const control of $$("[name]", row)) control.name = control.name.replace(/\[\d+\]/, `[${index}]`);
  });
  // Two rows share a name for a moment, which clears one's radio buttons.
  for (const radio of chosen) radio.checked = true;
}

function box(bet, name, checked, shooter) {
  const input = element("input", { type: "checkbox", name: `bets[${bet}].shooters`, value: name });
  input.checked = checked;
  shooterOf.set(input, shooter);
  return element("label", { class: "check" }, input, element("span", {}, name));
}

function offerShooters() {
  const shooters = rowsOf("shooters").map((row) => ({ row, name: nameField(row).value.trim() }));
  $$("[data-backed]").forEach((choice, bet) => {
    const ticked = choice.dataset.backed
      ? JSON.parse(choice.dataset.backed).map((name) => ({ name, row: shooters.find((each) => each.name === name)?.row }))
      : $$(":checked", choice).map((input) => ({ name: input.value, row: shooterOf.get(input) }));
    choice.dataset.backed = "";
    // A removed shooter stays ticked, to be refused by name, or the bet would pass to everyone.
    const gone = ticked.filter(({ row }) => !row?.isConnected);
    const boxes = [...shooters, ...gone].map(({ row, name }) => box(bet, name, ticked.some((each) => each.row === row), row));
    $(".fields", choice).replaceChildren(...boxes);
    choice.hidden = shooters.length < 2 && !ticked.length;
  });
}

export function refreshRows() {
  renumber("bets");
  renumber("shooters");
  offerShooters();
  showWhatApplies();
}

function add(list) {
  const part = list.dataset.rows;
  const row = $("template", list).content.firstElementChild.cloneNode(true);
  renumber(part, [...rowsOf(part), row]);
  if (part === "shooters") nameField(row).value = rowsOf(part).length ? `Shooter ${rowsOf(part).length + 1}` : "Me";
  $(".rows", list).append(row);
  return $("select, input", row);
}

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-rows]");
  const row = target.closest("[data-row]");
  let next = target;
  if (target.matches("[data-add]")) next = add(list);
  else if (target.matches("[data-move-up]")) row.previousElementSibling?.before(row);
  else if (target.matches("[data-remove]")) {
    row.remove();
    next = $("[data-add]", list);
  } else return;
  refreshRows();
  next.focus({ preventScroll: target.matches("[data-remove]") });
});
document.addEventListener("input", ({ target }) => target.matches("[name$='.name']") && offerShooters());
refreshRows();
