// What every page does.
import { database } from "./device.js";
import { enhanceForms } from "./forms.js";
import { showSavedMark } from "./saved-mark.js";
import { startSending } from "./sync.js";

enhanceForms();
showSavedMark();
if (database) startSending();
