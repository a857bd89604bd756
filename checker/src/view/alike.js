// Cyrillic and Greek letters and digits, with the Latin letters that they pass for.
const TWINS = "авекмнорстухіјѕαβεηικμνορτυχζ01i";
const LATIN = "abekmhopctyxljsabehlkmnoptyxzoll";

const outline = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{So}]|\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/./gu, (letter) => LATIN[TWINS.indexOf(letter)] ?? letter)
    .replace(/rn/g, "m");

/** Whether two of the names could be taken for each other. It errs towards yes. */
export const lookAlike = (names) => new Set(names.map(outline)).size < names.length;
