// Opens the editor for the roll that was tapped.
import { $ } from "../shared/dom.js";

const editor = $("#roll-editor");

$("#rolls").onclick = ({ target }) => {
  const roll = target.closest("[data-roll]");
  if (!roll) return;
  $("form", editor).reset();
  $("[name=roll]", editor).value = roll.dataset.roll;
  $("h2", editor).textContent = roll.ariaLabel;
  editor.showModal();
};
$("#close-editor").onclick = () => editor.close();
