const style = getComputedStyle(document.documentElement);
const colour = (name) => style.getPropertyValue(`--${name}`).trim();
const axis = (more) => ({ gridcolor: colour("line"), zeroline: false, automargin: true, fixedrange: true, ...more });
const chanceAxis = () => axis({ tickformat: ".0%", rangemode: "tozero" });
const wholeAxis = (span, more) => axis({ showgrid: false, dtick: span <= 15 ? 1 : undefined, ...more });

const kinds = {
  bars: ({ labels, values, texts }) => [
    [{ type: "bar", orientation: "h", x: values, y: values.map((_, row) => row), text: texts,
       textposition: "outside", cliponaxis: false, hoverinfo: "skip" }],
    { height: 20 + 34 * labels.length,
      xaxis: axis({ visible: false, range: [0, 1.25 * Math.max(...values) || 1] }),
      yaxis: axis({ autorange: "reversed", showgrid: false, ticklabelstandoff: 8,
                    tickvals: labels.map((_, row) => row), ticktext: labels }) },
  ],
  distribution: ({ pmf }) => {
    const seen = pmf.map((_, n) => n).filter((n) => pmf[n] > 1e-4);
    const [low, high] = [seen[0], seen.at(-1)];
    const atLeast = seen.map((n) => pmf.slice(n).reduce((sum, chance) => sum + chance, 0));
    return [
      [{ type: "bar", x: seen, y: seen.map((n) => pmf[n]), customdata: atLeast,
         hovertemplate: "Exactly %{x}: %{y:.1%}<br>%{x} or more: %{customdata:.1%}<extra></extra>" }],
      { height: 240, xaxis: wholeAxis(high - low), yaxis: chanceAxis() },
    ];
  },
  trend: ({ series }) => [
    Object.entries(series).map(([name, y]) => (
      { name, y, x: y.map((_, n) => n + 1), mode: "lines+markers", hovertemplate: "%{y:.1%}" })),
    { height: 280, hovermode: "x unified", showlegend: true, legend: { orientation: "h", y: 1.02, yanchor: "bottom" },
      xaxis: wholeAxis(Object.values(series)[0].length), yaxis: chanceAxis() },
  ],
};

JSON.parse(document.getElementById("plots").textContent).forEach((plot, index) => {
  const [traces, layout] = kinds[plot.kind](plot);
  const look = {
    margin: { t: 8, r: 8, b: 8, l: 8 },
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    font: { color: colour("ink"), family: "system-ui, sans-serif", size: 13 },
    colorway: ["first", "second", "third"].map(colour),
  };
  Plotly.newPlot(`plot-${index}`, traces, { ...look, ...layout }, { displayModeBar: false, responsive: true });
});
