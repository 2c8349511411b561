// The heap slider. It has no rule of its own: each hop comes with the heap at which it moves.

/** @import { Session } from "./session.js" */
import { byId, fill, inputById, make } from "./dom.js";
import { MEGABYTE, countOf, formatBytes, formatHeap } from "./units.js";

const SMALLEST_HEAP_MB = 128;
const MAX_MOVE_STOPS = 200;

/**
 * The printed budget is rounded, so it may miss a round heap slightly.
 * @param {number} megabytes
 */
function heapBehind(megabytes) {
  const round = 64 * Math.round(megabytes / 64);
  return round && Math.abs(round - megabytes) < 1 ? round : Math.round(megabytes);
}

/**
 * The heaps, in MB, at which the slider stops: the plan's own, round ones, and each at which
 * work moves, so that every placement can be reached.
 * @param {number} compiled
 * @param {Set<number>} thresholds
 */
function heapStops(compiled, thresholds) {
  const stops = new Set(thresholds.size <= MAX_MOVE_STOPS ? thresholds : []).add(compiled);
  const top = 2 * Math.max(compiled, ...thresholds);
  for (let power = SMALLEST_HEAP_MB; power <= top; power *= 2) {
    for (const quarters of [4, 5, 6, 7]) {
      const round = (power * quarters) / 4;
      if (round <= top) stops.add(round);
    }
  }
  return [...stops].sort((a, b) => a - b);
}

/**
 * @param {Session} session
 * @param {number} compiled the plan's own heap
 */
function describeMoves(session, compiled) {
  if (!session.heap) return make("span", "quiet", "as compiled");
  const { data } = session.plan;
  const { moved } = session.countsOf(data);
  if (!moved) return make("span", "quiet", "nothing moves");
  const [move, place] = session.heap > compiled ? ["local", "CP"] : ["distributed", data.cluster];
  return make("span", `badge to-${move}`, `${countOf(moved, "operation")} → ${place}`);
}

/** @param {Session} session */
export function startHeapSlider(session) {
  const { plan, store } = session;
  if (!plan.data.budget || !plan.data.steps) return;
  const compiled = heapBehind(plan.data.budget / plan.data.budgetShare / MEGABYTE);
  const moves = plan.data.steps.slice(1).map(([heap]) => heap);
  const mends = plan.data.findings.flatMap(({ goneFrom }) => goneFrom ?? []);
  const stops = heapStops(compiled, new Set([...moves, ...mends]));
  const slider = inputById("heap");
  slider.max = `${stops.length - 1}`;
  byId("heap-control").hidden = false;
  slider.addEventListener("input", () => {
    const heap = stops[slider.valueAsNumber];
    store.adjust({ heap: heap === compiled ? "" : `${heap}` });
  });
  byId("heap-reset").addEventListener("click", () => store.adjust({ heap: "" }));
  store.watch(["heap"], () => {
    const heap = session.heap ?? compiled;
    slider.value = `${stops.findLastIndex((stop) => stop <= heap)}`;
    slider.ariaValueText = formatHeap(heap);
    const shown = fill(byId("heap-value"), formatHeap(heap));
    shown.title = `-Xmx${heap}m gives a budget of ${formatBytes(session.budget)}`;
    byId("heap-reset").hidden = !session.heap;
    fill(byId("heap-moves"), describeMoves(session, compiled));
  });
}
