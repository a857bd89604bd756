export const ending = (reason, winners, payouts, cuts) => ({
  reason,
  winners,
  payouts,
  developer: 0n,
  house: 0n,
  burned: 0n,
  ...cuts,
});

export const refund = (reason, held) => ending(reason, [], held);

export const stakes = (players, stake) => new Map(players.map((player) => [player, stake]));

export const percentOf = (pot, percent) => (pot * BigInt(percent)) / 100n;

export const isStall = (reason) => reason === "stalled" || reason === "no_eliminations";
