// The entry of unspiral.js, which defines <unspiral-lab> on any page.

import { defineElement } from "./lab-element.js";

defineElement();
