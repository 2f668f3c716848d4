// After a cold start the strong bots take a while to load. Their table waits, and says why.

/** @import {Session} from "./session.js" */
import { find, showText } from "../dom.js";
import { request } from "../request.js";

const SLOW_AFTER = 3000;

/** @param {Session} session */
export function attachWarming(session) {
  let timer = 0;
  /** @param {number} step */
  async function ask(step) {
    const answer = await request(`/page/tables/${session.table}/bot`).catch(() => undefined);
    if (answer?.warming && session.state?.view.step === step) {
      showText(find("#warming"), "The server has just started, and this bot is still warming up.");
    }
  }
  session.observe(({ view }, before) => {
    if (view.step === before?.view.step) return;
    clearTimeout(timer);
    showText(find("#warming"), "");
    if (view.turn !== null && view.seats[view.turn].bot)
      timer = setTimeout(ask, SLOW_AFTER, view.step);
  });
}
