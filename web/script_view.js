// The script as its author wrote it, a file at a time.

/** @import { FileData, FlameData } from "./data.js" */
/** @import { Script } from "./script.js" */
/** @import { Session } from "./session.js" */
import { readJson } from "./data.js";
import { byId, clamp, fill, hit, make, makeButton } from "./dom.js";
import { startFlame } from "./flame.js";
import { baseName } from "./script.js";
import { drawLine, notesOn } from "./script_rows.js";

const LINES_PER_PAGE = 20;

export class ScriptView {
  #element = byId("script");
  #file = 0;
  /** @type {HTMLElement[]} by the number of their line */
  #rows = [];
  /** What the rows were drawn for. */
  #drawn = "";

  /**
   * @param {Session} session
   * @param {Script} script
   */
  constructor(session, script) {
    const { store } = session;
    this.session = session;
    this.script = script;
    const { forecast } = session.plan.data;
    store.watch(["heap"], () => {
      const time = forecast && `Runs ${forecast.words}${session.heap ? ", as compiled" : ""}`;
      const headline = script.data.headline ?? time ?? "";
      fill(byId("script-headline"), headline).title = headline;
    });
    this.#element.addEventListener("click", (event) => {
      const line = Number(hit(event, "[data-number]")?.getAttribute("data-number"));
      if (line && getSelection()?.isCollapsed) store.go(session.visitLine(this.#file, line));
    });
    this.#element.addEventListener("dblclick", () => this.#followCall());
    this.#element.addEventListener("keydown", (event) => this.#key(event));
    byId("builtins").addEventListener("change", ({ target }) => {
      this.#showFile(Number(/** @type {HTMLSelectElement} */ (target).value));
    });
    store.watch(["view", "line", "at", "find", "only", "heap"], () => this.#update());
    store.keepScroll(this.#element);
    const flame = document.querySelector("#document .flame script");
    if (flame) {
      startFlame(byId("script-flame"), /** @type {FlameData} */ (readJson(flame)), session, true);
      byId("script-flame-holder").hidden = false;
    }
    session.listed.script = {
      noun: "line",
      count: () => this.#matches().length,
      step: (backwards) => this.#stepThroughMatches(backwards),
    };
  }

  /** @param {number} file */
  #showFile(file) {
    this.session.store.go({ at: `${file}` });
  }

  /**
   * @param {number} file
   * @param {number} line
   */
  #isMatch(file, line) {
    const { matches, words, filters } = this.session;
    const data = this.script.files[file].lines[line - 1];
    const told = [
      data.text,
      data.change?.mark,
      ...notesOn(this.session, data).map(({ text }) => text),
    ];
    const text = told.join("\n").toLowerCase();
    if (!filters.length && words.every((word) => text.includes(word))) return true;
    return this.script.itemsAt(file, line).some((item) => matches?.has(item));
  }

  /** In the user's files, and in the built-in that is open. */
  #matches() {
    return this.script.files.flatMap(({ lines, builtin }, file) =>
      builtin && file !== this.#file
        ? []
        : lines.flatMap((_, at) => (this.#isMatch(file, at + 1) ? [[file, at + 1]] : [])),
    );
  }

  /** @param {boolean} backwards */
  #stepThroughMatches(backwards) {
    const [file, line] = this.session.place ?? [this.#file, 0];
    const matches = backwards ? this.#matches().reverse() : this.#matches();
    const beyond = matches.find(
      (match) => (match[0] - file || match[1] - line) * (backwards ? -1 : 1) > 0,
    );
    const next = beyond ?? matches[0];
    if (next) this.session.store.adjust(this.session.visitLine(next[0], next[1]));
  }

  #followCall() {
    const { session, script } = this;
    const inside = session.place && script.insideCall(session.place[0], session.place[1]);
    if (inside) session.store.go(session.visitLine(inside[0], inside[1]));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { session } = this;
    const { lines } = this.script.files[this.#file];
    if (event.key === "Enter") return this.#followCall();
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: LINES_PER_PAGE,
      PageUp: -LINES_PER_PAGE,
      End: lines.length,
      Home: -lines.length,
    };
    const step = steps[event.key];
    if (!step || !lines.length) return;
    event.preventDefault();
    const line = clamp((session.place?.[1] ?? 0) + step, 1, lines.length);
    session.store.adjust(session.visitLine(this.#file, line));
  }

  #drawTabs() {
    const { files } = this.script;
    const builtins = files.flatMap(({ builtin, path }, at) =>
      builtin ? [new Option(baseName(path), `${at}`)] : [],
    );
    const tabs = files.map((file, at) => {
      if (file.builtin && at !== this.#file) return undefined;
      const edited = file.pairs?.some(([, , differs]) => differs);
      const aside = file.builtin ? " (built-in)" : edited ? " (edited)" : "";
      const tab = makeButton("", `${baseName(file.path)}${aside}`, () => this.#showFile(at));
      return Object.assign(tab, {
        title: file.path,
        ariaCurrent: at === this.#file ? "true" : null,
      });
    });
    fill(byId("files"), ...tabs);
    const prompt = Object.assign(new Option("Built-in functions…", "", true, true), {
      disabled: true,
    });
    fill(byId("builtins"), prompt, ...builtins).hidden = !builtins.length;
  }

  /** @param {FileData} file */
  #drawTitles(file) {
    const { costMeaning, exact } = this.script.data;
    const estimates = file.lines.some((line) => line.estimatedSize);
    /** @param {string} name */
    const titles = (name) =>
      make(
        "div",
        "side",
        make("span", "number"),
        make("span", "cost", costMeaning),
        make("span", "shape", "result"),
        make("span", "size", estimates ? "measured" : "size"),
        make("span", "estimate", "estimated"),
        make("span", "runs-on"),
        make("span", "source", name),
      );
    const hint = exact ? "" : "A dump gives the lines of blocks, not of operations.";
    fill(
      byId("script-titles"),
      file.old && titles(`old: ${file.old.path}`),
      titles(file.old ? `new: ${file.path}` : hint),
    );
    const { classList } = byId("script-view");
    classList.toggle("compares", Boolean(file.old));
    classList.toggle("has-estimates", estimates);
    classList.toggle("has-cost", Boolean(costMeaning));
    classList.toggle(
      "has-results",
      file.lines.some((line) => line.shape),
    );
  }

  #drawRows() {
    const { session, script } = this;
    const file = script.files[this.#file];
    this.#rows = [];
    const pairs =
      file.pairs ?? file.lines.map((_, at) => /** @type {const} */ ([0, at + 1, false]));
    const rows = pairs.map(([old, line, differs]) => {
      const row = make(
        "div",
        differs ? "script-row differs" : "script-row",
        file.old && drawLine(session, file.old, old, []),
        drawLine(session, file, line, script.itemsAt(this.#file, line)),
      );
      Object.assign(row, { role: "option", ariaSelected: "false" });
      if (!line) return row;
      Object.assign(row, { id: `script-${line}` }).dataset.number = `${line}`;
      if (session.matches) row.classList.add(this.#isMatch(this.#file, line) ? "match" : "context");
      return (this.#rows[line] = row);
    });
    if (file.cut)
      rows.push(
        Object.assign(make("div", "quiet", "The rest is too long for a page."), { role: "option" }),
      );
    fill(this.#element, ...rows);
  }

  /** Where to begin reading a file: at a failure, an edit, a match, the costliest line, or code. */
  #firstSight() {
    const { lines } = this.script.files[this.#file];
    const most = Math.max(0, ...lines.map(({ share }) => share ?? 0));
    const line = lines.findIndex(({ share, shape }) => (most ? share === most : shape)) + 1;
    const urgent = [".match", ".mark-failed", ".differs"].map((part) =>
      this.#element.querySelector(part),
    );
    const [file, stop] = this.script.placeAt(this.script.data.stop ?? "") ?? [];
    return urgent.find(Boolean) ?? this.#rows[file === this.#file && stop ? stop : line];
  }

  /**
   * @param {Element | undefined} row
   * @param {boolean} [isStep] from the row beside it, so that scrolling by a row is enough
   */
  #reveal(row, isStep = true) {
    const [box, frame] = [row?.getBoundingClientRect(), this.#element.getBoundingClientRect()];
    if (!box) return;
    const reach = isStep ? 2 * box.height : 0;
    const isNear = box.top >= frame.top - reach && box.bottom <= frame.bottom + reach;
    row?.scrollIntoView({ block: isNear ? "nearest" : "center" });
  }

  #update() {
    const { session } = this;
    if (session.view !== "script") return;
    const [file, first, last] = session.place ?? [this.script.firstFile, 0, 0];
    const { find, only, heap } = session.store.state;
    const wanted = JSON.stringify([file, find, only, heap]);
    const isNew = file !== this.#file || !this.#drawn;
    const redraws = wanted !== this.#drawn;
    if (isNew) {
      this.#file = file;
      this.#drawTabs();
      this.#drawTitles(this.script.files[file]);
      this.#element.scrollTop = 0;
    }
    if (redraws) this.#drawRows();
    this.#drawn = wanted;
    this.#rows.forEach((row, line) => {
      const selected = `${first <= line && line <= last}`;
      if (row.ariaSelected !== selected) row.ariaSelected = selected;
    });
    if (this.#rows[first])
      this.#element.setAttribute("aria-activedescendant", this.#rows[first].id);
    else this.#element.removeAttribute("aria-activedescendant");
    if (first) this.#reveal(this.#rows[first]);
    else if (isNew || (redraws && session.matches)) this.#reveal(this.#firstSight(), false);
  }
}
