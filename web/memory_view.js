// Memory over the plan, above the operations that take most or that a heap would move.

/** @import { ChartData } from "./data.js" */
/** @import { Session } from "./session.js" */
import { Chart } from "./chart.js";
import { byId } from "./dom.js";
import { startTable } from "./table.js";
import { formatBytes } from "./units.js";

/**
 * @param {Session} session
 * @param {ChartData} data
 */
function startMemoryChart(session, data) {
  const chart = new Chart(byId("memory-chart"), data, session);
  session.store.watch(["heap"], () => {
    const { budget, heap } = session;
    chart.limit = heap ? budget : data.limit;
    chart.limitLabel = heap
      ? `budget ${formatBytes(budget)} with this heap; the curve is as compiled`
      : data.limitLabel;
    chart.draw();
  });
  session.store.watch(["line"], () => chart.rest());
}

/**
 * @param {Session} session
 * @param {ChartData | undefined} chart
 */
export function startMemoryView(session, chart) {
  if (chart) startMemoryChart(session, chart);
  else byId("memory-chart").hidden = true;
  startTable(byId("memory-table"), session, {
    view: "memory",
    title: "Operations by memory",
    columns: [
      "line",
      "text",
      "exec",
      "shape",
      "size",
      "need",
      ...(session.movable.length ? ["heap"] : []),
    ],
    key: "memorySort",
    sortBy: "-need",
  });
}
