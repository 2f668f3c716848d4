// The page that offers a link to another device.

import { attachCopy } from "./copy.js";
import { find, findInput } from "./dom.js";

attachCopy(findInput("#link"), find("#copy"));

const code = find("#code");
code.addEventListener("click", () => getSelection()?.selectAllChildren(code));
