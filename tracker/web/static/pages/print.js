import { $ } from "../shared/dom.js";

$("#print").onclick = () => print();
