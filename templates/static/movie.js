// A movie's page: choosing a bar opens its quotes, and choosing a method shows its predictions.
"use strict";
{
  function reveal(id) {
    const quotes = document.getElementById(id);
    const finding = quotes?.closest(".finding");
    if (!finding) return;
    // .by-1 and .by-2 are shown by the radio buttons of the same names.
    document.getElementById(finding.parentElement.className).checked = true;
    finding.open = true;
    finding.scrollIntoView();
    finding.querySelector("summary").focus({ preventScroll: true });
  }

  const revealAddressed = () => reveal(location.hash.slice(1));
  addEventListener("hashchange", revealAddressed);
  revealAddressed();

  // The whole row counts, drawn by plotly or not: a short bar is too small for a finger.
  for (const chart of document.querySelectorAll(".chart.aspects")) {
    chart.addEventListener("click", (event) => {
      const links = [...chart.querySelectorAll("a")];
      const link =
        event.target.closest("a") ??
        links.find((a) => event.clientY <= a.getBoundingClientRect().bottom);
      if (!link) return;
      event.preventDefault();
      location.hash = link.hash;
      revealAddressed();
    });
  }

  const method = document.getElementById("method");
  function showMethod() {
    for (const element of document.querySelectorAll("[data-method]")) {
      element.hidden = element.dataset.method !== method.value;
    }
    document.querySelector(".chart.columns").dataset.choice = method.value;
  }
  if (method) {
    method.addEventListener("change", showMethod);
    addEventListener("pageshow", showMethod); // going back restores the choice
  }
}
