import * as v from "valibot";
import { isQuicknet } from "../beacon.js";
import { checkDeal } from "../draws.js";
import { isStall } from "../games/endings.js";
import { need, step } from "../refusal.js";
import * as s from "../shapes.js";
import { same } from "../values.js";
import { REPLAYS } from "./replay1.js";

// Format 1's times may have fractions.
const { object, player, amount, seconds: time } = s;
const maybe = (shape) => v.optional(v.nullable(shape), null);
const flag = v.optional(v.boolean(), false);

const RECORDS = {
  dice: { rounds: v.array(v.array(object({ player, face: s.whole(), automatic: v.boolean() }))) },
  survivor: { eliminations: v.array(object({ player, by: v.nullable(player) })) },
  ruglette: { losers: v.array(player), remainder_from: v.nullable(player) },
  target: { target: v.nullable(amount), leaders: v.array(object({ player, amount })) },
};

const shape = (kind) =>
  object({
    format: v.literal(1),
    deal: object({
      id: s.gameId,
      opened_by: player,
      opened_at: time,
      commitment: s.hex(32),
      beacon: s.beacon,
      beacon_lead_seconds: s.lead,
      stall_seconds: s.stallWindow,
    }),
    terms: s.TERMS[kind],
    seed: s.hex(),
    moves: v.array(
      object({
        kind: v.string(),
        at: time,
        player: maybe(player),
        arrived: maybe(time),
        turn: maybe(s.whole()),
        amount: maybe(amount),
        signature: maybe(v.string()),
        by_admin: flag,
        after_outage: flag,
      }),
    ),
    outcome: object({
      roster: v.array(player),
      closed_at: v.nullable(time),
      beacon_round: v.nullable(s.whole(1)),
      ending: s.ending,
      record: object(RECORDS[kind]),
    }),
    announced_at: v.nullable(time),
    names: s.keyed(s.playerKey, s.name),
  });

export async function checkFormat1(json) {
  const kind = s.kindOf(json.deal?.id, "deal", "id");
  const proof = s.read(shape(kind), json);
  const { deal } = proof;
  checkDeal(proof.seed, deal.commitment, deal.beacon, deal.beacon_lead_seconds);

  const game = new REPLAYS[kind](proof);
  for (const [index, move] of proof.moves.entries()) {
    await step("move", index, () => game.make(move, index === 0));
  }
  const { roster, closedAt, round, ending, record } = game;
  need(ending, "unfinished");
  const outcome = { roster, closed_at: closedAt, beacon_round: round, ending, record };
  need(same(proof.outcome, outcome), "ending");

  return {
    ...proof,
    ...deal,
    kind,
    round,
    ending,
    players: kind === "target" ? [deal.opened_by] : roster,
    play: game.play,
    signed: game.signature ? [[round, game.signature]] : [],
    warnings: {
      test_beacon: !isQuicknet(deal.beacon),
      format_1: true,
      stalled: isStall(ending.reason),
    },
  };
}
