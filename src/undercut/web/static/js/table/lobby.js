// Before the first deal.

/** @import {Session} from "./session.js" */
import { attachCopy } from "../copy.js";
import { find, findInput } from "../dom.js";
import { attachCancel } from "./cancel.js";

/** @param {string} url */
const isLocal = (url) => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);

/** @param {Session} session */
export function attachLobby(session) {
  const link = findInput("#link");
  // Behind a proxy, the server may have guessed the address wrongly, and its QR code with it.
  const ours = location.origin + location.pathname;
  if (!(isLocal(ours) || link.hasAttribute("data-public")) && link.value !== ours) {
    link.value = ours;
    find("#invitation .qr").hidden = true;
  }
  find("#local-only").hidden = !isLocal(link.value);
  attachCopy(link, find("#copy"));
  find("#share").hidden = !navigator.share;
  find("#share").addEventListener("click", () => {
    // Closing the share sheet rejects, and is no error.
    navigator.share({ title: "Gin Rummy?", url: link.value }).catch(() => {});
  });
  attachCancel(session);

  // A phone may keep the socket open while its owner is in another app, sending the link. Leaving
  // the seat makes the deal wait for their return.
  document.addEventListener("visibilitychange", () => {
    const onPhone = matchMedia("(pointer: coarse)").matches;
    if (!document.hidden) session.connection.wake();
    else if (onPhone && session.state?.view.phase === "waiting") session.connection.rest();
  });

  session.observe(({ view }) => {
    const seated = view.seats[1 - view.seat].name;
    const rival = seated || find("#lobby").dataset.awaited;
    find("#lobby").hidden = view.phase !== "waiting";
    find("#lobby-title").textContent = rival ? `Waiting for ${rival}…` : "Invite a friend";
    find("#offer-made").hidden = Boolean(seated) || !rival;
    find("#invitation").hidden = Boolean(rival);
  });
}
