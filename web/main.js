// Starts the page. It comes last in the build, after everything that it uses.

/** @import { FigureData, PlanData } from "./data.js" */
import { startAnswer } from "./answer.js";
import { readJson } from "./data.js";
import { startDetail } from "./detail.js";
import { byId } from "./dom.js";
import { startFindingsView } from "./findings_view.js";
import { startFrame } from "./frame.js";
import { GraphPane } from "./graph_pane.js";
import { Graphs } from "./graphs.js";
import { startHeapSlider } from "./heap.js";
import { startMemoryView } from "./memory_view.js";
import { Plan } from "./plan.js";
import { ScriptView } from "./script_view.js";
import { Session } from "./session.js";
import { startSite } from "./site.js";
import { Store } from "./state.js";
import { startTable } from "./table.js";
import { startToolbar } from "./toolbar.js";
import { Tree } from "./tree.js";
import { focusView, keepFocus, startViews } from "./views.js";

/**
 * @param {PlanData} data
 * @param {FigureData} figures
 */
function startExplorer(data, figures) {
  const session = new Session(new Plan(data), new Store());
  document.body.classList.add("explores");
  startViews(session);
  startHeapSlider(session);
  startDetail(session, startAnswer(session));
  if (session.script) new ScriptView(session, session.script);
  new Tree(session);
  new GraphPane(session, new Graphs(session.plan, figures.graphs));
  startTable(byId("operations-view"), session, {
    view: "operations",
    title: "Operations",
    columns: ["line", "text", "place", "exec", "loops", "shape", "size", "need", "work"],
    key: "sort",
    sortBy: "line",
  });
  startMemoryView(session, figures.memory);
  startFindingsView(session);
  startToolbar(session);
  keepFocus(session);
  session.store.restore();
}

const planData = document.getElementById("plan-data");
startFrame();
if (planData) {
  const figures = /** @type {FigureData} */ (readJson(byId("figure-data")));
  startExplorer(/** @type {PlanData} */ (readJson(planData)), figures);
} else {
  startAnswer(undefined);
  startSite();
  focusView();
}
