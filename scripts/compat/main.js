// Fails on anything in the pages that the oldest browsers lack, unless it has a fallback.

import { EXCUSED } from "./excused.js";
import { problemsIn } from "./problems.js";

const problems = problemsIn("src/undercut/web", EXCUSED);
if (problems.length) {
  console.error(problems.join("\n"));
  console.error(
    "Add a fallback. If the page works without it, say why in scripts/compat/excused.js.",
  );
  process.exitCode = 1;
}
