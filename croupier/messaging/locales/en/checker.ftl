checker-link = 🔎 The checker works out <code>{ $name }</code> again, on your own phone.
checker-file = 🔎 Open this file in a browser. It works out <code>{ $name }</code> again, on your own phone and offline.

button-open_checker = Open the checker
