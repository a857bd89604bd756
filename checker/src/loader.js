// The checker with its three languages is too large uncompressed, so the page holds it deflated.
// The page's policy names its hash, so the browser runs that one script and no other.
import { inflateSync, strFromU8 } from "fflate";
import { fromBase64 } from "./base64.js";

const script = document.createElement("script");
script.text = strFromU8(inflateSync(fromBase64(document.getElementById("code").text)));
document.body.append(script);
script.remove();
