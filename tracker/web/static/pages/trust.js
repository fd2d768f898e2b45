// The token came in the fragment, which never crosses the network. Only HTTPS links get it.
import { $, $$ } from "../shared/dom.js";

const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? sessionStorage.getItem("token");
if (token) {
  sessionStorage.setItem("token", token);
  for (const link of $$("[data-pairs]")) link.search = new URLSearchParams({ token });
}
$(/Android/.test(navigator.userAgent) ? "#android" : "#iphone").open = true;
