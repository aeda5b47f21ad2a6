// How the run stood at the action on show: the model's picture, the party, milestones, journal and counters.

import { getText } from "./api.js";
import { button, byId, element, hasChanged, redraw, setText } from "./dom.js";
import { FRAMES_PER_SECOND, clock, count, shortCount } from "./figures.js";

const JOURNAL_EVERY_MS = 3000;
const LOW_HP = 0.2;
const HALF_HP = 0.5;

export const pictureUrl = (file) => `pictures/${encodeURIComponent(file)}`;

export function renderPictures(pictures) {
  setText(byId("pictures-call"), pictures ? `call ${count(pictures.call)}` : "");
  redraw(byId("pictures"), pictures, () => {
    if (!pictures) return [element("p", "empty", "It has been sent no picture yet.")];
    if (!pictures.files.length) return [element("p", "empty", "This session keeps no screenshot files.")];
    return pictures.files.map(pictureLink);
  });
}

function pictureLink(file) {
  const image = Object.assign(new Image(), { src: pictureUrl(file), alt: "A picture that the model got" });
  const link = Object.assign(element("a", "", image), { href: image.src, target: "_blank" });
  // Shrunk without smoothing, a picture would lose lines of its grid.
  image.onload = () => image.classList.toggle("crisp", image.width * devicePixelRatio >= image.naturalWidth);
  image.onerror = () => link.replaceWith(element("p", "empty", "That picture is no longer kept."));
  return link;
}

export function renderParty(party) {
  const list = byId("party");
  if (!hasChanged(list, party)) return;
  list.parentElement.hidden = !party.length;
  list.replaceChildren(...party.map(memberRow));
}

function memberRow({ name, species, level, hp, max_hp, status }) {
  const share = Math.min(hp / (max_hp || 1), 1);
  const bar = element("span", share <= LOW_HP ? "bar low" : share <= HALF_HP ? "bar half" : "bar");
  bar.style.setProperty("--share", share);
  const ailment = hp ? status : "FNT";
  return element(
    "li",
    hp ? "" : "fainted",
    element("b", "", name, species && species !== name && element("small", "", ` ${species}`)),
    ailment && element("span", "ailment", ailment),
    element("span", "figures", `L${level} · ${hp}/${max_hp}`),
    bar,
  );
}

export function renderMilestones(milestones, entry, frame, player) {
  const reached = milestones.filter((milestone) => milestone.entry <= entry && milestone.frame <= frame).length;
  setText(byId("milestone-count"), reached ? count(reached) : "");
  // A live page that lags gives nothing away.
  const listed = player.mode === "live" ? reached : milestones.length;
  const row = ({ kind, name, call, entry }, index) => {
    const parts = [element("b", "", name), element("small", "", kind), element("span", "figures", `call ${count(call)}`)];
    const item = element("li", index < reached ? "" : "later", button("", () => player.replay(entry), ...parts));
    item.dataset.kind = kind;
    return item;
  };
  redraw(byId("milestones"), [reached, listed], () => milestones.slice(0, listed).map(row).reverse());
}

export function renderCounters(counters, frame) {
  const figures = [
    ["Calls", count(counters.calls)],
    ["Wrong calls", count(counters.wrong_calls)],
    ["Tokens", (counters.tokens_are_estimated ? "≈" : "") + shortCount(counters.tokens)],
    ["Pictures", count(counters.images)],
    ["Interventions", count(counters.interventions)],
    ["Game time", clock(frame / FRAMES_PER_SECOND)],
    ["Real time", clock(counters.seconds)],
  ];
  if (counters.dollars) figures.push(["Cost", `$${counters.dollars.toFixed(2)}`]);
  const tile = ([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value));
  redraw(byId("counters"), figures, () => figures.map(tile));
}

export class Journal {
  #wanted = "";

  /** At the run's end it is the file, which a person may edit; before that, what the model had written by then. */
  async render(action, isLatest) {
    const wanted = isLatest ? `${action.journal} ${Math.floor(Date.now() / JOURNAL_EVERY_MS)}` : `${action.journal}`;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const hasText = isLatest || action.journal !== null;
    const query = isLatest ? {} : { entry: action.journal };
    const text = hasText ? await getText("journal", query).catch(() => null) : "";
    if (wanted === this.#wanted && text !== null) setText(byId("journal"), text);
  }
}
