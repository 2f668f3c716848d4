// Before the first deal.

/** @import {Session} from "./session.js" */
import { find, findInput } from "../dom.js";

/** @param {Session} session */
export function attachLobby(session) {
  const link = findInput("#link");
  link.value = location.origin + location.pathname;
  link.addEventListener("focus", () => link.select());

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
