// Numbers as the page writes them.

export const FRAMES_PER_SECOND = 4194304 / 70224;

export const count = new Intl.NumberFormat("en").format;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

export const shortCount = (number) => (number < 10000 ? count(number) : compact(number));

export function clock(seconds) {
  const whole = Math.round(seconds);
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(whole / 3600)}:${twoDigits(whole / 60)}:${twoDigits(whole)}`;
}
