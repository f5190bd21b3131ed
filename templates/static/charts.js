// Draws each .chart with plotly, over its plain HTML version, once the page has loaded.
"use strict";
{
  const charts = [...document.querySelectorAll(".chart")];

  // Figures name their colours as CSS variables, so that they follow the theme.
  const themed = (json) => {
    const style = getComputedStyle(document.body);
    return JSON.parse(json, (key, value) => {
      const name = typeof value === "string" && value.match(/^var\((--[\w-]+)\)$/)?.[1];
      return (name && style.getPropertyValue(name).trim()) || value;
    });
  };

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

  function start() {
    const sizes = new ResizeObserver((changes) => changes.forEach(({ target }) => draw(target)));
    const choices = new MutationObserver((changes) => changes.forEach(({ target }) => draw(target)));
    for (const chart of charts) {
      sizes.observe(chart);
      choices.observe(chart, { attributeFilter: ["data-choice"] });
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts.forEach(draw));
  }

  addEventListener("load", () => {
    if (!charts.length) return;
    const src = `${document.body.dataset.root}static/plotly.min.js`;
    document.head.append(Object.assign(document.createElement("script"), { src, onload: start }));
  });
}
