// Installs the offline page, once the page itself has loaded.

addEventListener("load", async () => {
  try {
    const worker = new URL("worker.js", import.meta.url);
    await navigator.serviceWorker.register(worker.href, { scope: "/" });
  } catch {
    // Plain HTTP and some private windows have no service workers, and go without.
  }
});
