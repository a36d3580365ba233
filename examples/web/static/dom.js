// Elements are built from nodes and strings, never from HTML, so that players' names stay text.

export const $ = (id) => document.getElementById(id);

export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Change a text only if it differs, so that a screen reader does not read it out again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Handle clicks, except the second half of a double click, which could land on a new choice. */
export function onSingleClick(element, handle) {
  element.onclick = (event) => {
    if (event.detail < 2) handle();
  };
  return element;
}

/** A picture in an `img` can run no script, whatever text it holds. */
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
