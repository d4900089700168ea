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
  heat: ({ names, values }) => {
    const places = names.map((_, n) => n);
    const small = names.length <= 24;
    const ticks = { tickvals: places, ticktext: names, showgrid: false, tickfont: { size: small ? 12 : 9 } };
    return [
      [{ type: "heatmap", z: values, zmin: -100, zmax: 100, xgap: small ? 2 : 0, ygap: small ? 2 : 0,
         colorscale: [[0, colour("first")], [0.5, colour("paper")], [1, colour("second")]],
         colorbar: { thickness: 10, outlinewidth: 0 }, texttemplate: small ? "%{z}" : "",
         hovertext: names.map((row) => names.map((column) => `${row} against ${column}`)),
         hovertemplate: "%{hovertext}: %{z}<extra></extra>" }],
      { height: 180 + (small ? 32 : 12) * names.length,
        xaxis: axis({ ...ticks, side: "top", tickangle: -50 }), yaxis: axis({ ...ticks, autorange: "reversed" }) },
    ];
  },
  scatter: ({ x, y, points }) => {
    const all = points.flatMap((point) => [point.x, point.y]);
    const ends = [Math.min(...all) / 1.2, Math.max(...all) * 1.2];
    const verdicts = { overpriced: "first", underpriced: "second", fair: "third", "no verdict": "faint" };
    const tint = (name) => (name in verdicts ? colour(verdicts[name]) : undefined);
    const groups = [...new Set(points.map((point) => point.group))].sort().map((name) => {
      const own = points.filter((point) => point.group === name);
      const spans = own.map((point) => point.span ?? [point.y, point.y]);
      return { name, mode: "markers", marker: { size: 9, color: tint(name) }, x: own.map((p) => p.x), y: own.map((p) => p.y),
               text: own.map((p) => p.label), hovertemplate: `%{text}<br>${x} %{x:.1f}<br>${y} %{y:.1f}<extra></extra>`,
               error_y: { array: own.map((p, n) => spans[n][1] - p.y), arrayminus: own.map((p, n) => p.y - spans[n][0]),
                          thickness: 1, width: 0 } };
    });
    const even = { x: ends, y: ends, mode: "lines", line: { color: colour("faint"), dash: "dot", width: 1 },
                   showlegend: false, hoverinfo: "skip" };
    const ticks = [0, 1, 2, 3, 4].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
    const logAxis = (text) => axis({ type: "log", title: { text }, tickvals: ticks });
    return [
      [...groups, even],
      { height: 460, showlegend: groups.length > 1, legend: { orientation: "h", y: 1.02, yanchor: "bottom" },
        xaxis: logAxis(x), yaxis: logAxis(y) },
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
    colorway: ["first", "second", "third", "faint"].map(colour),
  };
  Plotly.newPlot(`plot-${index}`, traces, { ...look, ...layout }, { displayModeBar: false, responsive: true });
});
