// Opening dialogs, asking questions, and the Copy buttons.
import { $, h, onSingleClick } from "./dom.js";
import { drawNotices, notify } from "./notices.js";
import { words } from "./words.js";

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

export function openDialog(id) {
  closeDialogs();
  // A closing dialog gives the focus back. On the button that opened it, Enter would open it again.
  $("mine").focus({ preventScroll: true });
  showOnTop(id);
}

function showOnTop(id) {
  $(id).showModal();
  $(id).scrollTop = 0;
  drawNotices();
}

/**
 * Ask a question, over any open dialog. Each answer is `{id, label, value, isDefault}`, and Cancel is added.
 * Resolves to the chosen value, or to undefined if the question is closed in any other way.
 */
export function ask(question, answers, detail = "") {
  const cancel = { id: "cancel", label: words.cancel, isDefault: !answers.some((answer) => answer.isDefault) };
  return new Promise((resolve) => {
    const button = ({ id, label, value, isDefault }) => onSingleClick(
      h("button", { id, className: isDefault ? "primary" : "" }, label),
      () => {
        $("question").close();
        resolve(value);
      });
    $("question-text").textContent = question;
    $("question-detail").textContent = detail;
    $("answers").replaceChildren(...[...answers, cancel].map(button));
    if (document.querySelector("dialog[open]:not(#question)")) showOnTop("question");
    else openDialog("question");
    $("answers").querySelector(".primary").focus();
    // This event comes a moment late, so it may belong to the question before this one.
    $("question").onclose = () => $("question").open || resolve();
  });
}

/** Ask before doing something that cannot be undone. Enter cancels. */
export const confirm = (question, label, detail) => ask(question, [{ id: "yes", label, value: true }], detail);

async function copy(input) {
  input.select();
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`, but the older command still works.
    isCopied = document.execCommand("copy");
  }
  notify("news", () => (isCopied ? words.copied : words.notCopied));
}

for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", drawNotices);
for (const button of document.querySelectorAll("[data-copies]")) {
  const input = $(button.dataset.copies);
  input.onfocus = () => input.select();
  button.onclick = () => copy(input);
}
