// What the page knows of the run: the latest news, and the actions near the one on show.

import { getJson } from "./api.js";

const BEFORE = 40;
const AFTER = 40;
const KEPT_WITHIN = 2000;

export class Run {
  milestones = [];
  isOnline = true;
  #actions = new Map();
  #polling = Promise.resolve();

  static async open() {
    const run = new Run();
    run.about = await getJson("about");
    await run.poll();
    return run;
  }

  get last() {
    return this.news.entries - 1;
  }

  /** Undefined unless it is loaded. */
  action(number) {
    return this.#actions.get(number);
  }

  poll() {
    const fetchNews = () => this.#fetchNews();
    return (this.#polling = this.#polling.then(fetchNews, fetchNews));
  }

  async loadAround(number) {
    let start = Math.max(number - BEFORE, 0);
    let stop = Math.min(number + AFTER, this.last) + 1;
    while (start < stop && this.action(start)) start++;
    while (start < stop && this.action(stop - 1)) stop--;
    if (start === stop) return;
    for (const action of await getJson("actions", { start, stop })) this.#actions.set(action.number, action);
  }

  forgetFarFrom(number) {
    for (const kept of this.#actions.keys()) if (Math.abs(kept - number) > KEPT_WITHIN) this.#actions.delete(kept);
  }

  async #fetchNews() {
    this.isOnline = await getJson("news", { milestones: this.milestones.length }).then(
      (news) => this.#takeIn(news),
      () => false,
    );
  }

  #takeIn(news) {
    if (news.instance !== this.about.instance) {
      location.reload();
      return false;
    }
    this.news = news;
    this.milestones.push(...news.milestones);
    return true;
  }
}
