// The service worker. It shows offline.html where a page can't be had, and shows alerts.
// Its address names its release, so each release replaces it. It keeps no other page or answer.

{
  const RELEASE = new URL("../../", location.href).pathname;
  const PAGE = "offline.html";
  const FILES = [
    PAGE,
    "css/base.css",
    "css/pages.css",
    "icons/icon.svg",
    "js/appearance.js",
    "js/offline/return.js",
  ];
  const GATEWAY_ERRORS = [502, 503, 504];
  // The offline page can't stand in for a download.
  const DOWNLOADS = /^\/(api\/|games\/export)|\.csv$/;
  // The types of a worker and of a page can't be loaded together.
  const worker = /** @type {any} */ (self);

  /** @param {string} file */
  const kept = (file) => caches.match(RELEASE + file, { ignoreVary: true }).catch(() => undefined);

  const install = async () => {
    const cache = await caches.open(RELEASE);
    await cache.addAll(FILES.map((file) => RELEASE + file));
    await worker.skipWaiting();
  };

  const dropOtherReleases = async () => {
    for (const name of await caches.keys()) if (name !== RELEASE) await caches.delete(name);
  };

  /** @param {Request} request */
  const pageFor = async (request) => {
    const response = await fetch(request).catch(() => undefined);
    if (response && !GATEWAY_ERRORS.includes(response.status)) return response;
    // A form isn't sent again unasked. Its own page waits for the site instead.
    if (request.method !== "GET") return Response.redirect(request.referrer || "/", 303);
    return (await kept(PAGE)) ?? response ?? Response.error();
  };

  /** @param {{request: Request, respondWith(response: Promise<Response>): void}} event */
  const answer = (event) => {
    const { request } = event;
    const { pathname, search } = new URL(request.url);
    if (DOWNLOADS.test(pathname)) return;
    if (request.mode === "navigate") {
      event.respondWith(pageFor(request));
    } else if (search === "?offline") {
      const copy = kept(pathname.replace("/static/", ""));
      event.respondWith(copy.then((found) => found ?? fetch(request)));
    }
  };

  /** @param {any} event */
  const showAlert = ({ data }) => {
    const { title, body, path } = data.json();
    const icon = `${RELEASE}icons/icon-180.png`;
    // A later alert from the same table replaces this one.
    return worker.registration.showNotification(title, { body, icon, tag: path, renotify: true });
  };

  /** @param {any} event */
  const openAlert = async ({ notification }) => {
    notification.close();
    /** @type {{url: string, focus(): Promise<void>}[]} */
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const open = pages.find(({ url }) => new URL(url).pathname === notification.tag);
    await (open ? open.focus() : worker.clients.openWindow(notification.tag));
  };

  /** @param {(event: any) => Promise<void>} job */
  const waitingFor = (job) => (/** @type {any} */ event) => event.waitUntil(job(event));
  worker.addEventListener("push", waitingFor(showAlert));
  worker.addEventListener("notificationclick", waitingFor(openAlert));
  worker.addEventListener("install", waitingFor(install));
  worker.addEventListener("activate", waitingFor(dropOtherReleases));
  worker.addEventListener("fetch", answer);
}
