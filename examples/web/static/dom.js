// Elements are built from nodes and strings, never from HTML, so that names stay text.

export const $ = (id) => document.getElementById(id);

export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

let noticeTimer;

/** Show a message for a few seconds, or until the next one if it is `lasting`. */
export function notify(text, lasting = false) {
  clearTimeout(noticeTimer);
  Object.assign($("notice"), { textContent: text, hidden: !text });
  if (text && !lasting) noticeTimer = setTimeout(() => notify(""), 5000);
}
