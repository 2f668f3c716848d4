// Keeps the screen on, where a browser can: a phone that has dozed off can't be called to a table.

const hold = () => navigator.wakeLock?.request("screen").catch(() => {});

export function stayAwake() {
  hold();
  // The lock goes whenever the page is hidden.
  document.addEventListener("visibilitychange", hold);
}
