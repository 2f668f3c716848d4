// Before the first deal.

/** @import {Session} from "./session.js" */
import { attachCopy } from "../copy.js";
import { find, findInput } from "../dom.js";

/** @param {string} url */
const isLocal = (url) => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);

/** @param {Session} session */
export function attachLobby(session) {
  const link = findInput("#link");
  // Behind a proxy the browser knows the public address best, and on localhost the server does.
  if (!isLocal(location.href)) link.value = location.origin + location.pathname;
  find("#local-only").hidden = !isLocal(link.value);
  attachCopy(link, find("#copy"));
  find("#share").hidden = !navigator.share;
  find("#share").addEventListener("click", () => {
    // Closing the share sheet rejects, and is no error.
    navigator.share({ title: "Gin Rummy?", url: link.value }).catch(() => {});
  });
  find("#cancel").addEventListener("click", () => {
    // A closed table reloads its page, and whoever closed it needs no explanation.
    session.observe(({ view }) => view.phase === "over" && location.replace("/"));
    session.play("resign");
  });

  // A phone may keep the socket open while its owner is in another app, sending the link. Leaving
  // the seat makes the deal wait for their return.
  document.addEventListener("visibilitychange", () => {
    const onPhone = matchMedia("(pointer: coarse)").matches;
    if (!document.hidden) session.connection.wake();
    else if (onPhone && session.state?.view.phase === "waiting") session.connection.rest();
  });

  session.observe(({ view }) => {
    const rival = view.seats[1 - view.seat].name;
    find("#lobby").hidden = view.phase !== "waiting";
    find("#lobby-title").textContent = rival ? `Waiting for ${rival}…` : "Invite a friend";
    find("#invitation").hidden = Boolean(rival);
  });
}
