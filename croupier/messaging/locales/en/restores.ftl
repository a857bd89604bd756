refund-restored = ↩️ The bot was restored from a backup, so the target may no longer be secret. Every stake is refunded.

alert-unknown_transactions =
    🚨 { $chain } shows transactions of your wallets that the database does not know: { $count }. Either it was restored from a backup, or somebody else has the keys.
    Nothing new is signed on { $chain } until they are dealt with:
    <code>croupier unknown list</code>
alert-restored = ♻️ The database has been restored from a backup. Target games called off: { $count }. Unused deposit addresses are withdrawn, and each chain is checked for payouts made since.

refusal-withdrawal_being_checked = The staff are checking whether that withdrawal was already sent, so it cannot be cancelled now.
