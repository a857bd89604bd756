checker-link = 🔎 El verificador vuelve a calcular <code>{ $name }</code> en tu propio teléfono.
checker-file = 🔎 Abre este archivo en un navegador. Vuelve a calcular <code>{ $name }</code> en tu propio teléfono y sin conexión.

button-open_checker = Abrir el verificador
