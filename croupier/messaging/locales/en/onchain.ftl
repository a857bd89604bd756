onchain-title = ⛓ <b>{ $game } on { $chain }</b> · <code>{ $id }</code>
onchain-survivor_terms =
    Entry <b>{ $stake }</b> plus gas · pool <b>{ $pot }</b> · no fee
    One goes out every 10 s. The last one left takes at least 90%; those who trigger eliminations share 10%.
onchain-ruglette_terms =
    Entry <b>{ $stake }</b> plus gas · nobody takes a cut
    { $losers } of { $seats } will lose their entry, and the rest share it: <b>{ $prize }</b> each when full.
onchain-footer =
    An ownerless, unaudited contract holds the stakes, and drand decides. Nobody can leave or cancel.
    <code>{ $address }</code>
onchain-name = { $game } on chain
onchain-choose = ⛓ Choose an entry and a table: 1/3 means that 1 of 3 loses. Gas comes on top, and you confirm it next.
onchain-rules =
    ⛓ <b>On chain</b> – <code>/survivor onchain</code> or <code>/ruglette 0.01 5 2 onchain</code>
    An ownerless, unaudited contract holds the stakes, and any wallet can play. You pay gas, nobody can leave or cancel, and nothing starts early.
onchain-opening = ⏳ Waiting for the chain to open the round.
onchain-not_opened = ↩️ The round <code>{ $id }</code> did not open on chain. Nobody has a stake in it.
onchain-already_live = The contract plays one round at a time, and <code>{ $id }</code> is live. This group has its card; /games shows it.
onchain-survivor_deadline = Joining ends at the deadline ({ $when }), even if it fills sooner.
onchain-ruglette_deadline = Joining ends at the deadline ({ $when }), even if it fills sooner, with losers in proportion. With fewer than { $fewest } players it refunds.
onchain-stale = ⚠️ { $chain } is late or not answering, so joining is paused.
onchain-too_few = Too few joined. The round is being cancelled, and every entry will be refunded.
onchain-drawing =
    <b>Players:</b> { $roster }
    ⏳ Beacon round { $round } ({ $when }) decides it.
onchain-paying = <code>{ $id }</code> · The contract pays each seat's address. Your balance here follows once { $chain } makes that final.
onchain-quote_join =
    Take a seat in { $game } on { $chain }?
    Entry <b>{ $stake }</b>, and gas <b>{ $gas }</b>, both from your balance.
    Up to <b>{ $keeper }</b> more is set aside for the keeper, who sees the round to its end. You pay only your share of the gas that it uses.
    You cannot leave. If the join comes too late, the entry goes back.
onchain-quote_trigger =
    Carry out the eliminations that are due, { $count } in all?
    Gas <b>{ $gas }</b> from your balance, for a reward of <b>{ $reward }</b> when the round finishes.
    If somebody is faster, the gas may be spent for nothing.
onchain-joining = Your join is on its way. The card shows you once it is mined.
onchain-triggering = Your trigger is on its way.
onchain-wallet_sent = The payment link is on its way, here or in our private chat.
onchain-wallet =
    To play from your own wallet, call <code>{ $call }</code> with exactly <b>{ $stake }</b> on { $chain }:
    <code>{ $address }</code>

    Scan the code, or open this in your wallet:
    <code>{ $link }</code>

    A plain transfer is refused. Winnings go to the wallet that joins, so do not pay from an exchange.
onchain-cancelled = ↩️ The round was cancelled. Every entry is refunded.
onchain-abandoned = Nobody is moving the round <code>{ $id }</code> on, and nobody joined it through me, so I have stopped following it. Its contract still holds the stakes.
onchain-keeper_paid = Your share of the keeper's gas in <code>{ $id }</code> was { $cost }. The other { $rest } that was set aside is back in your balance.
onchain-round_prize = ✅ Your prize of <b>{ $amount }</b> from <code>{ $id }</code> has arrived. You have { $balance } available.
onchain-round_refund = ✅ Your refund of <b>{ $amount }</b> from <code>{ $id }</code> has arrived. You have { $balance } available.
onchain-round_reward = ✅ Your reward of <b>{ $amount }</b> from <code>{ $id }</code> has arrived. You have { $balance } available.
onchain-seat_deposit = ✅ <b>{ $amount }</b> was sent to your address for on-chain rounds. You have { $balance } available.
onchain-late_join = ⚠️ A join appeared after this round's first beacon was public, so somebody may have joined knowing results.

onchain_proof-title = 🔎 <b>{ $game } on chain</b>, round <code>{ $id }</code>: the draws and payouts follow from these events and drand quicknet.
onchain_proof-test_title = 🔎 <b>{ $game } on chain</b>, round <code>{ $id }</code>: TEST PROOF. It is consistent, but its beacon is not drand quicknet, so whoever ran that beacon could know the draws.
onchain_proof-where =
    Contract <code>{ $address }</code> on chain { $chain_id }.
    Only the chain can show that these are its events. The last is in <code>{ $txid }</code>.
onchain_proof-seat = • { $name }
onchain_proof-draws = Drawn, each from a beacon, the contract, the round and the draw's number:
onchain_proof-out = • { $name } is out, by beacon round { $round }

history-fee = fee for <code>{ $ref }</code>
history-fee_returned = fee for <code>{ $ref }</code> returned
history-entry_returned = stake in <code>{ $ref }</code> returned
history-keeper_held = keeper's fee for <code>{ $ref }</code>, at most
history-keeper_returned = unused keeper's fee for <code>{ $ref }</code>
history-round_prize = won in <code>{ $ref }</code>
history-round_refund = refund from <code>{ $ref }</code>
history-round_reward = reward for triggering in <code>{ $ref }</code>
history-seat_deposit = sent to your address for on-chain rounds

button-own_wallet = Use my own wallet
button-copy_link = Copy link

refusal-onchain_off = This bot offers no on-chain rounds. Leave out “onchain” to play at the table.
refusal-onchain_unreachable = I cannot reach the chain right now. Nothing was moved. Please try again soon.
refusal-onchain_asset = On-chain rounds are played in { $ticker } only.
refusal-onchain_everything = Name the entry as an amount, since gas comes on top.
refusal-onchain_fee = On chain, Survivor's entry is always { $fee }.
refusal-contract_unchecked = The contract is missing or is not the expected one, so I will not send anybody there. Please tell the operator.
refusal-chain_stale = { $chain }'s latest block is too old for a fair round, so joining is paused. Nothing was moved.
refusal-join_on_its_way = Your join is already on its way.
refusal-trigger_overtaken = Somebody else is carrying out that elimination. Nothing was moved.
refusal-beacon_late = The beacon for that elimination is not out yet. Try again in a moment.
