// Draws every figure on the page in the stylesheet's colours.
import { $$ } from "../shared/dom.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true };
const AXIS = {
  automargin: true,
  // A finger on a chart should scroll the page, not zoom the chart.
  fixedrange: true,
  gridcolor: "var(--sunken)",
  linecolor: "var(--line)",
  zerolinecolor: "var(--line)",
  title: { standoff: 6, font: { size: 12 } },
};
const TEMPLATE = {
  layout: {
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    colorway: [1, 2, 3, 4, 5].map((number) => `var(--series-${number})`),
    font: { color: "var(--text)", family: getComputedStyle(document.body).fontFamily, size: 12 },
    margin: { l: 8, r: 8, t: 8, b: 8 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    hoverlabel: { bgcolor: "var(--card)", bordercolor: "var(--line)", font: { color: "var(--text)" } },
    dragmode: false,
    xaxis: AXIS,
    yaxis: AXIS,
  },
};

function coloured(json) {
  const style = getComputedStyle(document.documentElement);
  return JSON.parse(json, (_, value) => {
    const name = typeof value === "string" && /^var\((--[\w-]+)\)$/.exec(value)?.[1];
    return (name && style.getPropertyValue(name).trim()) || value;
  });
}

function draw() {
  const template = coloured(JSON.stringify(TEMPLATE));
  for (const chart of $$("[data-figure]")) {
    const { data, layout } = coloured(chart.dataset.figure);
    Plotly.react(chart, data, { ...layout, template }, CONFIG);
  }
}

draw();
matchMedia("(prefers-color-scheme: dark)").onchange = draw;
// A chart inside a closed <details> has no size until it opens.
document.addEventListener("toggle", ({ target }) => target.open && $$("[data-figure]", target).forEach((chart) => Plotly.Plots.resize(chart)), true);
