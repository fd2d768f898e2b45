// Loading device.js is what tells this browser its database.
import "../shared/device.js";
import { url } from "../shared/dom.js";

location.replace(url(""));
