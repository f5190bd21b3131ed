// The preview adds this to each page that it serves. It is never part of a built site.
"use strict";
{
  const state = JSON.parse(document.currentScript.dataset.state);
  const SAVED = "sitegen-reload";
  const FOLDED = "sitegen-warnings";
  const all = (selector) => [...document.querySelectorAll(selector)];

  // Give each element a name by which it can be found after a reload, even if it has moved.
  function named(selector, nameOf) {
    const found = new Map();
    for (const element of all(selector)) {
      let name = nameOf(element);
      while (found.has(name)) name += "+";
      found.set(name, element);
    }
    return found;
  }
  const panels = () =>
    named("details", (panel) => {
      const place = panel.id || (panel.querySelector("[id]") ?? panel.closest("[id]"))?.id;
      return `${place} ${panel.querySelector("summary")?.textContent.trim().split(/\s/)[0]}`;
    });
  const isSwitch = (control) => ["radio", "checkbox"].includes(control.type);
  const controls = () =>
    named("input, select", (control) => `${control.id || control.name} ${isSwitch(control) && control.value}`);
  const showMore = () => all("button.more").find((button) => button.offsetParent);

  function save() {
    const values = (elements, valueOf) => [...elements].map(([name, one]) => [name, valueOf(one)]);
    const view = {
      panels: values(panels(), (panel) => panel.open),
      controls: values(controls(), (control) => (isSwitch(control) ? control.checked : control.value)),
      items: all("li").length,
      top: scrollY,
    };
    sessionStorage.setItem(SAVED, JSON.stringify(view));
  }

  async function restore(view) {
    const controlsNow = controls();
    for (const [name, value] of view.controls) {
      const control = controlsNow.get(name);
      const property = control && isSwitch(control) ? "checked" : "value";
      if (!control || control[property] === value || (control.type === "radio" && !value)) continue;
      control[property] = value;
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    const panelsNow = panels();
    for (const [name, open] of view.panels) panelsNow.get(name)?.toggleAttribute("open", open);
    scrollTo({ top: view.top, behavior: "instant" });

    // A list that a script fills may need a moment for its data.
    const deadline = Date.now() + 2000;
    let grew = false;
    while (all("li").length < view.items && Date.now() < deadline) {
      const button = showMore();
      button?.click();
      grew ||= Boolean(button);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    if (grew) scrollTo({ top: view.top, behavior: "instant" });
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const STYLE = `
    aside { position: fixed; inset: auto 0 0; z-index: 2147483647; display: grid; justify-items: end;
      font: 14px/1.45 system-ui, sans-serif; pointer-events: none }
    aside > * { box-sizing: border-box; pointer-events: auto }
    a { margin: 12px; padding: 12px 18px; border: 1px solid #f6d743; border-radius: 22px; color: #f6d743;
      background: #16140f; font-weight: 600; text-decoration: none }
    div, details { width: 100%; max-height: 45vh; overflow: auto; padding: 0 16px; overflow-wrap: anywhere }
    div { color: #fff; background: #8c1d18 }
    details { color: #16140f; background: #f6d743 }
    summary { padding-block: 12px; font-weight: 600; cursor: pointer }
    @media print { aside { display: none } }`;

  function showTools({ desk, errors, warnings = [], warningCount }) {
    const lines = (problems) => problems.map((problem) => element("p", {}, problem));
    const tools = element("aside", { ariaLabel: "Preview" });
    if (desk) tools.append(element("a", { href: desk }, "Check the opinions"));
    if (errors.length) {
      const heading = element("p", {}, element("b", {}, "The build failed. This is the last good site."));
      tools.append(element("div", { role: "alert" }, heading, ...lines(errors)));
    } else if (warnings.length) {
      const count = `${warningCount} warning${warningCount > 1 ? "s" : ""}`;
      // If the list of warnings was closed, it stays closed until the warnings change.
      const open = warningCount < 3 && sessionStorage.getItem(FOLDED) !== `${warnings}`;
      const ontoggle = ({ target }) => sessionStorage.setItem(FOLDED, target.open ? "" : warnings);
      tools.append(element("details", { open, ontoggle }, element("summary", {}, count), ...lines(warnings)));
    }
    // A shadow root keeps the site's styles and ours apart.
    const host = element("sitegen-preview");
    host.attachShadow({ mode: "open" }).append(element("style", {}, STYLE), tools);
    document.documentElement.append(host);
  }

  // A browser allows six connections to a host, so a hidden tab closes its connection.
  let events;
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(state.events);
    events.onmessage = () => {
      events.close();
      // If the page is still being restored after the last reload, keep what was saved then.
      if (!sessionStorage.getItem(SAVED)) save();
      location.reload();
    };
  }

  showTools(state);
  document.addEventListener("visibilitychange", listen);
  listen();
  addEventListener("load", async () => {
    const view = JSON.parse(sessionStorage.getItem(SAVED));
    try {
      if (view) await restore(view);
    } finally {
      sessionStorage.removeItem(SAVED);
    }
  });
}
