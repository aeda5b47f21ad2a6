// Each call and reply, the model's words, and what a person did.

import { button, byId, element, hasChanged } from "./dom.js";
import { FRAMES_PER_SECOND, count } from "./figures.js";

const ROWS_BEFORE = 40;
const ROWS_AFTER = 20;
const NEAR_END_PIXELS = 40;
const HAPPENINGS = {
  start: "Powered on",
  resume: "Session resumed",
  stop: "Server stopped",
  pause: "Paused",
  unpause: "Unpaused",
  pad: "Pad taken",
  handback: "Pad handed back",
};
const LINE_KINDS = { "EVENT: ": "event", "> ": "speech", "note: ": "notice", "hint: ": "hint" };

export class Feed {
  #list = byId("feed");
  #rows = new Map();
  #shown = {};
  #isAtEnd = true;
  #run;
  #player;

  constructor(run, player) {
    this.#run = run;
    this.#player = player;
    this.#list.onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#list;
      this.#isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
    };
    new ResizeObserver(() => this.#stayAtEnd()).observe(this.#list);
  }

  render(entry) {
    const isLive = this.#player.mode === "live";
    const actions = [...this.#walk(entry, -1, ROWS_BEFORE)].reverse();
    const current = actions.at(-1)?.number;
    if (!isLive) actions.push(...this.#walk(entry + 1, 1, ROWS_AFTER));
    const before = this.#shown;
    this.#shown = { isLive, current, first: actions[0]?.number, rows: actions.length };
    if (!hasChanged(this, this.#shown)) return;
    this.#showRows(actions, current);
    this.#isAtEnd ||= isLive && !before.isLive;
    this.#stayAtEnd();
    if (!isLive && current !== before.current) this.#reveal(this.#rows.get(current));
  }

  /** Unless the reader has scrolled up. */
  #stayAtEnd() {
    if (this.#shown.isLive && this.#isAtEnd) this.#list.scrollTop = this.#list.scrollHeight;
  }

  *#walk(from, step, rows) {
    for (let action = this.#run.action(from); action && rows; action = this.#run.action(action.number + step)) {
      if (action.kind === "call" || action.text || action.kind in HAPPENINGS) {
        rows--;
        yield action;
      }
    }
  }

  /** Rows that stay are left in place, so that a reader keeps their selection and their place. */
  #showRows(actions, current) {
    const rows = new Map(actions.map((action) => [action.number, this.#rows.get(action.number) ?? this.#row(action)]));
    for (const [number, row] of this.#rows) if (!rows.has(number)) row.remove();
    let next = this.#list.firstElementChild;
    for (const [number, row] of rows) {
      if (row === next) next = row.nextElementSibling;
      else this.#list.insertBefore(row, next);
      row.ariaCurrent = number === current ? "step" : null;
      row.classList.toggle("later", number > current);
    }
    this.#rows = rows;
  }

  #reveal(row) {
    if (!row) return;
    const list = this.#list;
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest + NEAR_END_PIXELS), row.offsetTop - NEAR_END_PIXELS);
  }

  #row(action) {
    if (action.kind === "call") return this.#callRow(action);
    if (action.kind in HAPPENINGS) {
      const playOn = () => this.#player.playFrom(action.number);
      return element("li", `happening ${action.kind}`, button("", playOn, HAPPENINGS[action.kind]));
    }
    const isNote = action.kind === "note";
    const speaker = element("b", "", isNote ? "Note to the model" : "Model");
    return element("li", isNote ? "words note" : "words", speaker, element("p", "", action.text));
  }

  #callRow(action) {
    const seconds = (action.end - action.start) / FRAMES_PER_SECOND;
    const head = button(
      "head",
      () => this.#player.replay(action.number),
      element("span", "number", count(action.counters.calls)),
      element("code", "", element("b", "", action.tool || "unknown tool"), `(${argumentsText(action.arguments)})`),
      seconds && element("span", "length", `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`),
    );
    head.title = "Play this action again";
    const reply = element("div", "reply", ...action.reply.split("\n").map((line) => replyLine(line, action.status)));
    return element("li", action.is_error ? "call wrong" : "call", head, reply);
  }
}

function argumentsText(values) {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(", ");
}

function replyLine(line, status) {
  const prefix = Object.keys(LINE_KINDS).find((start) => line.startsWith(start));
  return element("p", line === status ? "where" : LINE_KINDS[prefix], line);
}
