// Opens the editor for the hand that was tapped.
import { fillForm } from "../recording/pad.js";
import { $, $$ } from "../shared/dom.js";

const editor = $("#hand-editor");
const form = $("form", editor);
let hand;

function fill(change) {
  form.reset();
  fillForm(form, { hand: hand.id, change });
  if (change === "insert") return;
  const { id, undone, bets, cards, winner, ...marks } = hand;
  fillForm(form, { ...marks, winner: winner ?? "gap", cards: cards?.join(" ") ?? "" });
  for (const [name, cents] of Object.entries(bets ?? {})) fillForm(form, { [`bet_${name}`]: cents / 100 });
  $("details", form).open = Boolean(bets);
}

$("#hands").onclick = ({ target }) => {
  const button = target.closest("[data-hand]");
  if (!button) return;
  hand = JSON.parse(button.dataset.hand);
  fill("correct");
  $(".notice.error", form)?.remove();
  $("h2", editor).textContent = button.ariaLabel;
  editor.showModal();
};
for (const choice of form.elements.change) choice.onchange = () => fill(choice.value);
// Cards settle the winner and the marks, so a hand is given one way or the other.
$("#result").onchange = () => (form.elements.cards.value = "");
form.elements.cards.oninput = () => $$("#result input").forEach((input) => (input.checked = false));
$("#close-editor").onclick = () => editor.close();
