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
  $(id).showModal();
  $(id).scrollTop = 0;
  drawNotices();
}

/** Ask a question. Each answer is `{id, label, choose, isDefault}`, and Cancel is added. */
export function ask(question, answers) {
  const button = ({ id, label, choose, isDefault }) => onSingleClick(
    h("button", { id, className: isDefault ? "primary" : "" }, label),
    () => {
      $("question").close();
      choose?.();
    });
  const cancel = { id: "cancel", label: words.cancel, isDefault: !answers.some((answer) => answer.isDefault) };
  $("question-text").textContent = question;
  $("answers").replaceChildren(...[...answers, cancel].map(button));
  openDialog("question");
  $("answers").querySelector(".primary").focus();
}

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
