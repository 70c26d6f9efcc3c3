/** Every figure is also there as text, so no chart depends on its colours. */
import type { BarChart, ChangeChart, Chart, LineChart } from "../../system/chart.ts";
import { decimal } from "../../system/markdown.ts";
import { type Element, share } from "./format.ts";
import { Pill } from "./run-frame.tsx";

const PLOT = { width: 400, height: 210, left: 30, top: 20, bottom: 26, inset: 28 };
const MAX_LABELS = 6;

function Line({ points, max, threshold }: LineChart): Element {
  const { width, height, left, top, bottom, inset } = PLOT;
  const y = (value: number): number => top + (1 - value / max) * (height - top - bottom);
  const x = (index: number): number => left + inset + (index / (points.length - 1)) * (width - left - 2 * inset);
  const isLabelled = (index: number): boolean =>
    (points.length - 1 - index) % Math.ceil(points.length / MAX_LABELS) === 0;
  const spoken = points.map(({ label, value }) => `${label}: ${decimal(value)}`).join(", ");
  return (
    <svg
      class="plot"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`${spoken}. The threshold is ${threshold}.`}
    >
      {[0, max / 2, max].map((value) => (
        <g>
          <line class="rule" x1={left} x2={width} y1={y(value)} y2={y(value)} />
          <text class="tick" x={left - 6} y={y(value) + 4}>
            {Math.abs(value - threshold) > max / 12 && value}
          </text>
        </g>
      ))}
      <line class="threshold" x1={left} x2={width} y1={y(threshold)} y2={y(threshold)} />
      <text class="tick strong" x={left - 6} y={y(threshold) + 4}>
        {threshold}
      </text>
      <polyline points={points.map(({ value }, index) => `${x(index)},${y(value)}`).join(" ")} />
      {points.map(({ label, value }, index) => (
        <g class={value >= threshold ? "good" : "plain"}>
          <circle cx={x(index)} cy={y(value)} r="4.5" />
          {isLabelled(index) && (
            <text class="strong" x={x(index)} y={y(value) - 9}>
              {decimal(value)}
            </text>
          )}
          {isLabelled(index) && (
            <text x={x(index)} y={height - 6}>
              {label}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

function Bars({ series, rows, max, threshold }: BarChart): Element {
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
  const longest = Math.max(...rows.map(({ values }) => sum(values)));
  const within = (values: readonly number[], part: number): string =>
    share(part, max === "row" ? sum(values) : (max ?? longest));
  return (
    <ul class="bars">
      {rows.map(({ label, values, text }) => (
        <li>
          <span class="label" title={label}>
            {label}
          </span>
          <svg aria-hidden="true">
            {series.map(({ tone }, index) => (
              <rect
                class={tone}
                x={within(values, sum(values.slice(0, index)))}
                width={within(values, values[index] ?? 0)}
                height="100%"
              />
            ))}
            {threshold !== undefined && (
              <line class="threshold" x1={within(values, threshold)} x2={within(values, threshold)} y2="100%" />
            )}
          </svg>
          <b>{text ?? sum(values)}</b>
          {series.length > 1 && (
            <span class="legend">
              {series.map(({ name, tone }, index) =>
                values[index] ? <span class={tone}>{`${values[index]} ${name}`}</span> : null,
              )}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

function Changed({ rows }: ChangeChart): Element {
  return (
    <ul class="changed">
      {rows.map(({ label, before, after, status }) => (
        <li>
          <span class="name">{label}</span>
          <span class="versions">
            <span class="muted">{`${before} → `}</span>
            <b>{after}</b>
          </span>
          {status && <Pill {...status} />}
        </li>
      ))}
    </ul>
  );
}

function Drawing({ chart }: { chart: Chart }): Element | null {
  if (chart.kind === "line") {
    if (chart.points.length > 1) return <Line {...chart} />;
    // A line needs at least two points.
    const rows = chart.points.map(({ label, value }) => ({ label, values: [value], text: decimal(value) }));
    return <Bars {...chart} kind="bars" series={[{ name: chart.title, tone: "plain" }]} rows={rows} />;
  }
  if (chart.rows.length === 0) return null;
  return chart.kind === "bars" ? <Bars {...chart} /> : <Changed {...chart} />;
}

export function Charts({ charts }: { charts: Chart[] }): Element {
  return (
    <div class="charts">
      {charts.map((chart) => (
        <section class="card" aria-label={chart.title}>
          <h3>{chart.title}</h3>
          {chart.note && <p class="muted small">{chart.note}</p>}
          <Drawing chart={chart} />
        </section>
      ))}
    </div>
  );
}
