import en from "./en.js";
import es from "./es.js";
import ru from "./ru.js";

export const LANGUAGES = new Map(Object.entries({ en, ru, es }));
