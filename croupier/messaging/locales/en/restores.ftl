refund-restored = ↩️ The bot was restored from a backup, so the target may no longer be secret. Every stake is refunded.

alert-unknown_transactions =
    🚨 { $chain } shows transactions of your wallets that the database does not know: { $count }. Either it was restored from a backup, or somebody else has the keys.
    Nothing new is signed on { $chain } until they are dealt with:
    <code>croupier unknown list</code>
alert-shared_keys =
    🚨 Your keys have been used on { $chain } without this database, so deposits are paused: no address is given out, and nothing is credited.
    Two databases must never share a mnemonic. Stop the other one, or give this one a new mnemonic and start it empty. If it was only a restore or a transfer of your own, resume deposits.
refusal-balances_being_checked = The staff are checking { $ticker } balances against the chain. Until they finish, { $ticker } cannot be staked, tipped or withdrawn.
restore-player = ♻️ Our records have gone back to { $since }. Any tips and games after that time are undone, with their stakes and prizes. Deposits and withdrawals still count, and may take a while to show again. See /balance and /history. Before your next deposit, ask for your address again with /deposit.
restore-group = ♻️ My records have gone back to { $since }. Any tips and games here after that time are undone, with their stakes and prizes. See /balance.
alert-restored = ♻️ The database has been restored from a backup. Target games called off: { $count }. Unused deposit addresses are withdrawn, and each chain is checked for payouts made since.

refusal-withdrawal_being_checked = The staff are checking whether that withdrawal was already sent, so it cannot be cancelled now.
