// The game's screen, with each of its pixels a whole number of the display's.

import { byId, hasChanged, setText } from "./dom.js";

const LEAST_WHOLE_SCALE = 2;

export class Screen {
  #canvas = byId("screen");
  #context = this.#canvas.getContext("2d", { alpha: false });
  #still = null;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(byId("glass"));
  }

  draw({ image, frame }) {
    this.#still = null;
    this.#resize(image);
    this.#context.putImageData(image, 0, 0);
    this.#canvas.dataset.frame = frame;
  }

  /** For where the game can't be drawn again: a picture that the model got. */
  drawStill(url) {
    if (this.#still?.dataset.url === url) return;
    const still = (this.#still = new Image());
    still.dataset.url = still.src = url;
    still.onload = () => {
      if (this.#still !== still) return;
      this.#resize(still);
      this.#context.drawImage(still, 0, 0);
    };
  }

  say(message) {
    const node = byId("screen-message");
    if (!hasChanged(node, message)) return;
    setText(node, message);
    node.hidden = !message;
  }

  #resize({ width, height }) {
    if (width === this.#canvas.width && height === this.#canvas.height) return;
    Object.assign(this.#canvas, { width, height });
    this.#fit();
  }

  #fit() {
    const { width, height, style } = this.#canvas;
    const glass = byId("glass");
    glass.style.setProperty("--shape", `${width} / ${height}`);
    const most = Math.min(glass.clientWidth / width, glass.clientHeight / height) * devicePixelRatio;
    const scale = (most < LEAST_WHOLE_SCALE ? most : Math.floor(most)) / devicePixelRatio;
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
  }
}
