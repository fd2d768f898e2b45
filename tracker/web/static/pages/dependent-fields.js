// Shows a part marked data-when="bet:pass come" only while its neighbour `bet` has one of those
// values. What is hidden is not sent.
import { $$ } from "../shared/dom.js";

const CONTROLS = "input, select, textarea";

function applies(part) {
  const [key, values] = part.dataset.when.split(":");
  const chooser = $$("select, :checked", part.closest("[data-row], form")).find(({ name }) => name?.split(".").pop() === key);
  return values.split(" ").includes(chooser?.value);
}

export function showWhatApplies() {
  const parts = $$("[data-when]");
  for (const part of parts) part.hidden = !applies(part);
  for (const control of parts.flatMap((part) => $$(CONTROLS, part))) control.disabled = Boolean(control.closest("[data-when][hidden]"));
}

showWhatApplies();
document.addEventListener("change", showWhatApplies);
// Going back restores a form's choices without a change event.
addEventListener("pageshow", showWhatApplies);
