// Draws a graph that Graphviz laid out when the page was written. The sizes of text agree with
// those in src/render/html_figure.c.

/** @import { ClusterData, EdgeData, GraphData, NodeData } from "./data.js" */
import { make, makeSvg } from "./dom.js";

const NODE_PADDING = 10;
const DETAIL_HEIGHT = 14;
const TAG_HEIGHT = 15;
const PICTURE_MARGIN = 4;
/** The lines of a label that another heap can outdate. */
const PLACEMENT_WORDS = /over budget|distributed|, local$/;

/** @type {Record<string, string>} */
const EDGE_MEANINGS = {
  control: "control flow",
  call: "call",
  "loop-call": "call in a loop",
  recursive: "recursive call",
  repeat: "next iteration",
  transfer: "moves between cluster and driver",
  hot: "hot",
};

/**
 * A box with its tooltip. What it holds is placed from its corner.
 * @param {string} role
 * @param {ClusterData} part
 * @param {Element[]} content
 */
function drawBox(role, { box, classes, tooltip }, ...content) {
  const [x, y, width, height] = box;
  return makeSvg(
    "g",
    { class: `${role} ${classes}`, transform: `translate(${x} ${y})` },
    tooltip && makeSvg("title", {}, tooltip),
    makeSvg("rect", { width, height, class: "box" }),
    ...content,
  );
}

/** @param {NodeData} node */
export function drawNode(node) {
  const top = 18 + (node.tag ? TAG_HEIGHT : 0);
  /** @type {(text: string, y: number, role: string) => Element} */
  const line = (text, y, role) => makeSvg("text", { x: NODE_PADDING, y, class: role }, text);
  const drawn = drawBox(
    "node",
    node,
    ...(node.tag ? [line(node.tag, 16, "tag placement")] : []),
    line(node.title, top, "title"),
    ...(node.details ?? []).map((text, at) =>
      line(
        text,
        top + DETAIL_HEIGHT * (at + 1),
        PLACEMENT_WORDS.test(text) ? "detail placement" : "detail",
      ),
    ),
  );
  if (node.opens) {
    drawn.classList.add("opens");
    drawn.append(makeSvg("title", {}, "Click to open"));
  } else if (node.last && node.amount) {
    drawn.append(makeSvg("title", {}, "The page has no room for its graph. The tree lists it."));
  }
  if (node.heat) {
    drawn.classList.add("heated");
    drawn.style.setProperty("--heat", node.heat);
  }
  if (node.url) {
    drawn.classList.add("linked");
    drawn.append(makeSvg("a", { href: node.url }, ...drawn.children));
  }
  return drawn;
}

/**
 * Tells on a drawn node where the chosen heap moves it.
 * @param {Element} node
 * @param {string} move "local", "distributed" or ""
 * @param {string | undefined} words
 */
export function showMove(node, move, words) {
  node.classList.toggle("to-local", move === "local");
  node.classList.toggle("to-distributed", move === "distributed");
  node.querySelector(".move")?.remove();
  if (move) node.append(makeSvg("text", { x: NODE_PADDING, y: -4, class: "move" }, words));
}

/** @param {ClusterData} cluster */
export function drawCluster(cluster) {
  return drawBox("cluster", cluster, makeSvg("text", { x: 8, y: 15 }, cluster.title));
}

/** @param {EdgeData} edge */
export function drawEdge({ path, width, label, classes, tooltip }) {
  const [x, y, tipX, tipY] = path.slice(-4);
  const length = Math.hypot(tipX - x, tipY - y) || 1;
  const spread = (2.6 + width / 2) / length;
  const [across, down] = [(y - tipY) * spread, (tipX - x) * spread];
  const curve = `M${path.slice(0, 2)}${path.length > 4 ? "C" : ""}${path.slice(2, -2)}`;
  const head = [x + across, y + down, tipX, tipY, x - across, y - down];
  return makeSvg(
    "g",
    { class: `edge ${classes}` },
    tooltip && makeSvg("title", {}, tooltip),
    makeSvg("path", { d: curve, "stroke-width": width }),
    makeSvg("polygon", { points: head.join(" ") }),
    label && makeSvg("text", { x: label[0] + 2, y: label[1] + 4 }, label[2]),
  );
}

/**
 * @param {GraphData} graph
 * @param {Element[]} parts from the back to the front
 */
export function drawSheet({ width, height }, parts) {
  const margin = PICTURE_MARGIN;
  const viewBox = `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`;
  return makeSvg("svg", { viewBox, class: "picture" }, ...parts);
}

/**
 * The graph's notes, and what the edges and colours in use mean.
 * @param {GraphData} graph
 * @param {boolean} [asCompiled] the notes hold only then
 */
export function drawLegend(graph, asCompiled = true) {
  const used = new Set(graph.edges.flatMap((edge) => edge.classes.split(" ")));
  const keys = Object.entries(EDGE_MEANINGS)
    .filter(([kind]) => used.has(kind))
    .map(([classes, meaning]) => {
      const width = classes === "loop-call" ? 2.4 : 1.3;
      const sample = drawEdge({
        from: 0,
        to: 0,
        classes,
        width,
        path: [0, 6, 5, 6, 10, 6, 18, 6, 25, 6],
      });
      return make(
        "span",
        "",
        makeSvg("svg", { width: 26, height: 12, "aria-hidden": "true" }, sample),
        meaning,
      );
    });
  const widths = new Set(graph.edges.map((edge) => edge.width));
  if (graph.weightMeaning && widths.size > 1)
    keys.push(make("span", "", `Width: ${graph.weightMeaning}`));
  if (graph.heatMeaning && graph.nodes.some((node) => node.heat)) {
    keys.push(make("span", "", make("span", "heat-scale"), graph.heatMeaning));
  }
  return [...keys, ...(asCompiled ? graph.notes : []).map((note) => make("span", "remark", note))];
}
