// The heap slider. It has no rule of its own: each hop comes with the heap at which it moves.

/** @import { Session } from "./session.js" */
import { byId, fill, inputById, make } from "./dom.js";
import { MEGABYTE, countOf, formatBytes, formatHeap } from "./units.js";

const SMALLEST_HEAP_MB = 128;
const MAX_RUNG_STOPS = 200;

/**
 * The printed budget is rounded, so it may miss a round heap slightly.
 * @param {number} megabytes
 */
function heapBehind(megabytes) {
  const round = 64 * Math.round(megabytes / 64);
  return round && Math.abs(round - megabytes) < 1 ? round : Math.round(megabytes);
}

/**
 * The heaps, in MB, at which the slider stops: the plan's own, round ones, and each rung of the
 * ladder, so that every placement can be reached.
 * @param {number} compiled
 * @param {Set<number>} rungs
 */
function heapStops(compiled, rungs) {
  const stops = new Set(rungs.size <= MAX_RUNG_STOPS ? rungs : []).add(compiled);
  const top = 2 * Math.max(compiled, ...rungs);
  for (let power = SMALLEST_HEAP_MB; power <= top; power *= 2) {
    for (const quarters of [4, 5, 6, 7]) {
      const round = (power * quarters) / 4;
      if (round <= top) stops.add(round);
    }
  }
  return [...stops].sort((a, b) => a - b);
}

/** @param {Session} session */
function describeMoves(session) {
  if (!session.heap) return [make("span", "quiet", "as compiled")];
  const moves = session.movable.map((item) => session.moveOf(item));
  const local = moves.filter((move) => move === "local").length;
  const distributed = moves.filter((move) => move === "distributed").length;
  const { cluster } = session.plan.data;
  return [
    local > 0 && make("span", "badge to-local", `${countOf(local, "operation")} → CP`),
    distributed > 0 &&
      make("span", "badge to-distributed", `${countOf(distributed, "operation")} → ${cluster}`),
    local + distributed === 0 && make("span", "quiet", "nothing moves"),
  ];
}

/** @param {Session} session */
export function startHeapSlider(session) {
  const { plan, store } = session;
  if (!plan.data.budget || !session.movable.length) return;
  const compiled = heapBehind(plan.data.budget / plan.data.budgetShare / MEGABYTE);
  const stops = heapStops(compiled, new Set(session.movable.flatMap((op) => op.localHeap ?? [])));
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
    fill(byId("heap-moves"), ...describeMoves(session));
  });
}
