// Time by call path: each frame is as wide as its share, above what it calls.

/** @import { FlameData } from "./data.js" */
/** @import { Session } from "./session.js" */
import { fill, make } from "./dom.js";

/** @typedef {FlameData["frames"][number] & {left: number, element: HTMLElement}} Frame */

const FRAME_HEIGHT = 24; // as .frames in figures.css

/**
 * @param {HTMLElement} figure
 * @param {FlameData} data
 * @param {Session | undefined} session
 * @param {boolean} [selects] a click also goes to the frame's line
 */
export function startFlame(figure, data, session, selects) {
  const nextLeft = [0];
  /** @type {Frame[]} */
  const frames = data.frames.map((frame) => {
    const left = nextLeft[frame.depth];
    nextLeft[frame.depth] += frame.share;
    nextLeft[frame.depth + 1] = left;
    return { ...frame, left, element: make("button", "", frame.name) };
  });
  const reading = make("div", "reading");

  /** @param {Frame} frame */
  function linkTo({ name, line, at }) {
    const place = session?.script?.placeAt(at ?? "");
    if (session && place)
      return session.store.link(make("a", "name", name), () =>
        session.visitLine(place[0], place[1]),
      );
    const item = session?.plan.itemAt(line);
    return item ? session?.linkTo(item, name, "name") : make("span", "name", name);
  }

  /** @param {Frame} frame */
  function tell(frame) {
    fill(reading, make("strong", "", frame.time), linkTo(frame));
  }

  /** @param {{left: number, share: number}} range the part of the time that fills the width */
  function zoomTo(range) {
    for (const { left, share, element } of frames) {
      const start = Math.max(0, (left - range.left) / range.share);
      const end = Math.min(1, (left + share - range.left) / range.share);
      element.hidden = end - start < 0.002;
      element.style.left = `${100 * start}%`;
      element.style.width = `${100 * (end - start)}%`;
    }
  }

  /** @type {Frame | undefined} */
  let chosen;
  for (const [at, frame] of frames.entries()) {
    const { element } = frame;
    element.title = `${frame.name}\n${frame.time}`;
    element.style.top = `${frame.depth * FRAME_HEIGHT}px`;
    element.classList.toggle("leaf-frame", !(frames[at + 1]?.depth > frame.depth));
    element.addEventListener("focus", () => tell(frame));
    element.addEventListener("click", () => {
      chosen = frame === chosen ? undefined : frame;
      zoomTo(chosen ?? { left: 0, share: 1 });
      tell(frame);
      if (selects) reading.querySelector("a")?.click();
    });
  }
  const area = make("div", "frames", ...frames.map(({ element }) => element));
  area.style.height = `${(nextLeft.length - 1) * FRAME_HEIGHT}px`;
  fill(reading, make("span", "quiet", "Click a frame to zoom in, and again to zoom out."));
  zoomTo({ left: 0, share: 1 });
  figure.append(area, reading);
}
