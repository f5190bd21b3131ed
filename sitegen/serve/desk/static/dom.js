// Small helpers for drawing. Every word of a review goes in as text, never as markup.
export const byId = (id) => document.getElementById(id);
export const figure = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

// Make an element from a selector such as "span.side.positive". Empty children are left out.
export function element(selector, { dataset, ...properties }, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes.filter(Boolean));
  Object.assign(made.dataset, dataset);
  made.append(...children.filter(Boolean));
  return made;
}

export function say(message, isError = false) {
  byId("status").textContent = message;
  byId("status").classList.toggle("error", isError);
}

// Replace only the children that differ, so that the others keep their selected text, and so that
// a click which has begun on one of them still counts.
export function updateChildren(parent, children) {
  const old = [...parent.children];
  const focused = old.findIndex((child) => child.querySelector(":focus-visible"));
  children.forEach((child, n) => {
    if (!old[n]) parent.append(child);
    else if (!old[n].isEqualNode(child)) old[n].replaceWith(child);
  });
  for (const extra of old.slice(children.length)) extra.remove();
  parent.children[focused]?.querySelector("button")?.focus({ preventScroll: true });
}
