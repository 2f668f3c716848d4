// Signing in with a passkey, where they work.

import { attachWork } from "./busy.js";
import { find } from "./dom.js";
import { canUsePasskeys, signInWithPasskey } from "./passkeys.js";

find("#with-passkey").hidden = !canUsePasskeys();
attachWork(find("#use-passkey"), find("#passkey-problem"), async () => {
  location.assign(await signInWithPasskey());
});
