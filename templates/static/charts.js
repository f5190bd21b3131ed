// Draws each .chart with plotly, over its plain HTML version. Plotly takes seconds to start on a
// phone, so there it waits to be asked. Elsewhere it draws a chart that comes near the screen.
"use strict";
{
  const charts = [...document.querySelectorAll(".chart")];
  const phone = matchMedia("(pointer: coarse), (max-width: 45.99rem)"); // as in 4-charts.css

  // Figures name their colours as CSS variables, so that they follow the theme.
  const themed = (json) => {
    const style = getComputedStyle(document.body);
    return JSON.parse(json, (key, value) => {
      const name = typeof value === "string" && value.match(/^var\((--[\w-]+)\)$/)?.[1];
      const found = (name && style.getPropertyValue(name).trim()) || value;
      return name && CSS.supports("color", found) ? asRgb(found) : found;
    });
  };

  // Plotly cannot read the newer colour functions, such as oklch().
  function asRgb(colour) {
    const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
  }

  const axis = {
    fixedrange: true,
    automargin: true,
    gridcolor: "var(--rule)",
    zeroline: false,
    zerolinecolor: "var(--ink)",
  };
  const template = JSON.stringify({
    layout: {
      font: { family: "var(--sans)", color: "var(--ink)", size: 13 },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 0, r: 0, t: 0, b: 0 },
      dragmode: false,
      hovermode: "closest", // Plotly tilts the labels of any mode that shows several.
      showlegend: false,
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
      hoverlabel: { bgcolor: "var(--ink)", bordercolor: "var(--ink)", font: { color: "var(--paper)" } },
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
    },
    data: {
      bar: [
        {
          constraintext: "none",
          cliponaxis: false,
          marker: {
            line: { width: 0 },
            pattern: { fillmode: "overlay", fgcolor: "var(--paper)", fgopacity: 1, size: 6, solidity: 0.4 },
          },
        },
      ],
    },
  });

  async function draw(chart) {
    const plot = chart.querySelector(".plot");
    if (!plot.clientWidth) return; // not on show: the observer calls again when it is
    const { data, layout } = themed(chart.querySelector("script").textContent);
    // A trace with a `meta` is shown only while the chart's data-choice names it.
    const choice = chart.dataset.choice ?? data.find((trace) => trace.meta)?.meta;
    const chosen = data.filter((trace) => !trace.meta || trace.meta === choice);
    const size = { width: plot.clientWidth, height: plot.clientHeight };
    const config = { displayModeBar: false, showSendToCloud: false, showTips: false };
    await Plotly.react(plot, chosen, { ...layout, ...size, template: themed(template) }, config);
    chart.classList.add("drawn");
  }

  let loading;
  const loadPlotly = () =>
    (loading ??= new Promise((onload, reject) => {
      const src = `${document.body.dataset.root}static/plotly.min.js`;
      const onerror = () => {
        loading = undefined; // so that the next request tries again
        reject(new Error(`${src} could not be loaded`));
      };
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    }));

  async function keepDrawn(chart) {
    await loadPlotly();
    const redraw = () => draw(chart);
    new ResizeObserver(redraw).observe(chart);
    new MutationObserver(redraw).observe(chart, { attributeFilter: ["data-choice"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  // On a touch screen, nothing else would close a tooltip.
  function hideTooltips({ target }) {
    for (const plot of document.querySelectorAll(".drawn > .plot")) {
      if (!plot.contains(target)) Plotly.Fx.unhover(plot);
    }
  }
  addEventListener("scroll", hideTooltips, { passive: true });
  addEventListener("pointerdown", hideTooltips);

  for (const button of document.querySelectorAll(".explore")) {
    const chart = button.previousElementSibling;
    button.addEventListener("click", async () => {
      button.textContent = button.dataset.loading;
      chart.classList.add("explored");
      await keepDrawn(chart).catch(() => (button.textContent = button.dataset.failed));
    });
  }

  const whenIdle = window.requestIdleCallback ?? setTimeout;
  const nearby = new IntersectionObserver(
    (changes) => {
      for (const { target } of changes.filter((change) => change.isIntersecting)) {
        nearby.unobserve(target);
        whenIdle(() => keepDrawn(target).catch(() => {})); // The plain version stays.
      }
    },
    { rootMargin: "100% 0px" },
  );
  function drawUnasked() {
    if (phone.matches) return;
    phone.removeEventListener("change", drawUnasked);
    charts.forEach((chart) => nearby.observe(chart));
  }
  addEventListener("load", () => {
    phone.addEventListener("change", drawUnasked);
    drawUnasked();
  });
}
