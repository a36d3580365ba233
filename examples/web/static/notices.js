// Short messages at the top of the page. Each has a topic, and replaces the last one on that topic.
import { $, h, setText } from "./dom.js";

const notices = new Map();

/** `text` is a function, so that it can follow a change of language. */
export function notify(topic, text, { lasting = false } = {}) {
  dismiss(topic);
  const timer = lasting ? null : setTimeout(() => dismiss(topic), 6000);
  notices.set(topic, { text, timer, element: $("notice").appendChild(h("p", { className: topic })) });
  drawNotices();
}

export function dismiss(topic) {
  clearTimeout(notices.get(topic)?.timer);
  notices.get(topic)?.element.remove();
  notices.delete(topic);
}

export function drawNotices() {
  // An open dialog covers the rest of the page, so the notices move into the uppermost one.
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if ($("notice").parentElement !== parent) parent.prepend($("notice"));
  for (const { element, text } of notices.values()) setText(element, text());
}
