// Starts the page. It comes last in the build, after everything that it uses.

/** @import { ExplorerData } from "./data.js" */
import { startAnswer } from "./answer.js";
import { readJson } from "./data.js";
import { startDetail } from "./detail.js";
import { byId } from "./dom.js";
import { startFrame } from "./frame.js";
import { GraphPane } from "./graph_pane.js";
import { startHeapSlider } from "./heap.js";
import { startMemoryView } from "./memory_view.js";
import { Plan } from "./plan.js";
import { Session } from "./session.js";
import { Store } from "./state.js";
import { startTable } from "./table.js";
import { startToolbar } from "./toolbar.js";
import { Tree } from "./tree.js";

/** @param {ExplorerData} data */
function startExplorer(data) {
  const session = new Session(new Plan(data.plan), new Store());
  document.body.classList.add("explores");
  startToolbar(session);
  startHeapSlider(session);
  startDetail(session, startAnswer(session));
  new Tree(session);
  new GraphPane(session, data.graphs);
  startTable(byId("operations-view"), session, {
    view: "operations",
    operations: session.plan.operations,
    columns: ["line", "text", "place", "exec", "loops", "shape", "size", "need"],
    sortBy: "line",
  });
  startMemoryView(session, data.memory);
}

const explorerData = document.getElementById("explorer-data");
startFrame();
if (explorerData) startExplorer(/** @type {ExplorerData} */ (readJson(explorerData)));
else startAnswer(undefined);
