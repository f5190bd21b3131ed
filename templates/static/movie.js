// A movie's pages: the reader's choices are kept in the address, and a click on a bar opens its quotes.
"use strict";
{
  const all = (selector) => document.querySelectorAll(selector);
  const CHOICES = ["profiler", "method", "marks", "disagree"];
  const controls = [...all(CHOICES.map((name) => `main [name=${name}]`).join())];
  const method = document.getElementById("method");
  const disagree = document.getElementById("disagree");
  const { anchors } = document.currentScript.dataset;

  function readAddress() {
    const query = new URLSearchParams(location.search);
    for (const control of controls.filter(({ name }) => query.has(name))) {
      const value = query.get(control.name);
      if (control.type === "checkbox") control.checked = value === "on";
      else if (control.type === "radio") control.checked ||= value === control.value;
      else if ([...control.options].some((option) => option.value === value)) control.value = value;
    }
  }

  /** What to put in the address for a control, or nothing if it is as the page was built. */
  function chosen(control) {
    if (control.options) return control.selectedIndex > 0 && control.value;
    if (control.checked === control.defaultChecked) return false;
    return control.type === "radio" ? control.value : control.checked ? "on" : "off";
  }

  function writeAddress() {
    const address = new URL(location);
    for (const control of controls.filter(({ type, checked }) => type !== "radio" || checked)) {
      const value = chosen(control);
      if (value) address.searchParams.set(control.name, value);
      else address.searchParams.delete(control.name);
    }
    // Drop the anchor, or a reload would switch back to the profiler that it names.
    const named = document.getElementById(address.hash.slice(1))?.closest(".by-1, .by-2");
    if (named && !document.getElementById(named.className).checked) address.hash = "";
    history.replaceState(history.state, "", address);
  }

  function showChoices() {
    if (method) {
      const names = (list) => (list ?? "").split(" ").includes(method.value);
      for (const each of all("[data-method]")) each.hidden = !names(each.dataset.method);
      for (const each of all(".review")) each.hidden = disagree?.checked && !names(each.dataset.opposed);
      // Only the lead method marks words.
      document.body.classList.toggle("unmarked", method.selectedIndex > 0);
      for (const chart of all(".chart.columns")) chart.dataset.choice = method.value;
    }
    // The movie's other pages open with the same choices.
    const query = new URLSearchParams(location.search);
    query.delete("disagree");
    const folder = new URL(".", location).href;
    for (const link of all("main a[href*='.html']")) {
      if (link.href.startsWith(folder)) link.search = query;
    }
  }

  function onChange() {
    writeAddress();
    showChoices();
  }

  /** Open and scroll to the aspect or the review that the address names. */
  function reveal() {
    const target = document.getElementById(location.hash.slice(1));
    const finding = target?.closest(".finding");
    if (finding) {
      // .by-1 and .by-2 are shown by the radio buttons of the same names.
      const radio = document.getElementById(finding.closest(".by-1, .by-2")?.className);
      if (radio) radio.checked = true;
      onChange();
      finding.open = true;
      finding.scrollIntoView();
      finding.querySelector("summary").focus({ preventScroll: true });
    } else if (target?.matches(".review[hidden]")) {
      disagree.click();
      target.scrollIntoView();
    } else if (!target && anchors && location.hash.startsWith("#r-")) {
      followMovedReview();
    }
  }

  /** Newer reviews push an older one to a later page. A link that was made before then still finds it. */
  async function followMovedReview() {
    const page = (await (await fetch(anchors)).json())[location.hash.slice(1)];
    if (page) location.replace(page + location.search + location.hash);
  }

  controls.forEach((control) => control.addEventListener("change", onChange));
  addEventListener("hashchange", reveal);
  addEventListener("popstate", onChange); // Going back within the page keeps the choices.
  addEventListener("pageshow", ({ persisted }) => persisted && showChoices());
  readAddress();
  if (location.search) showChoices();
  reveal();

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-checks=disagree]") && !disagree.checked) disagree.click();
    // A second click on the same link fires no hashchange event.
    if (target.closest("a[href^='#']")?.hash === location.hash) reveal();
  });

  // A click anywhere in a chart's row opens that aspect. After a swipe, plotly sends a click with no position.
  for (const chart of all(".chart.aspects")) {
    chart.addEventListener("click", ({ target, clientY }) => {
      if (target.closest("a") || !clientY) return;
      const row = [...chart.querySelectorAll("li")].find((each) => {
        const { top, bottom } = each.getBoundingClientRect();
        return top <= clientY && clientY <= bottom;
      });
      row?.querySelector("a").click();
    });
  }

  // On a wide screen, open the first aspect's quotes, so that readers see that the others open too.
  if (!location.hash && matchMedia("(min-width: 46rem)").matches) {
    for (const finding of all(".counted .finding:first-child")) finding.open = true;
  }

  for (const snippet of all(".embed textarea")) {
    snippet.value = snippet.value.replaceAll('"./', `"${new URL(".", location)}`);
    const button = snippet.nextElementSibling;
    button.addEventListener("click", async () => {
      snippet.select();
      try {
        await navigator.clipboard.writeText(snippet.value);
        button.textContent = button.dataset.copied;
      } catch {
        button.textContent = button.dataset.selected;
      }
    });
  }
}
