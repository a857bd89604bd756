/** Why a proof is refused. `reason` names a text, and `facts` fill it. */
export class Refusal extends Error {
  constructor(reason, facts = {}) {
    super([reason, ...Object.entries(facts).map((fact) => fact.join(" "))].join(", "));
    this.reason = reason;
    this.facts = facts;
  }
}

export function need(condition, reason, facts) {
  if (!condition) throw new Refusal(reason, facts);
}

/** Runs one of a proof's steps, so that a broken rule is reported with the step's number. */
export async function step(reason, index, run) {
  try {
    await run();
  } catch (error) {
    throw error.reason === "rule" ? new Refusal(reason, { number: index + 1 }) : error;
  }
}

/** A game's rule. The rules do not know which move or event they are judging; `step` does. */
export const rule = (condition) => need(condition, "rule");
