menu-desk = Sign in to the support desk

desk-link =
    Your link to the support desk works once, within { $life }. Do not pass it on.
    { $url }
desk-frozen = Support has frozen your account. Your money stays yours and your running games finish, but you cannot stake, tip or withdraw for now.
desk-unfrozen = Your account is no longer frozen.
desk-credited = Support has corrected your balance: <b>+{ $amount }</b> (<code>{ $reference }</code>).
desk-debited = Support has corrected your balance: <b>−{ $amount }</b> (<code>{ $reference }</code>).

history-correction = correction <code>{ $ref }</code> by support

refusal-not_staff = The desk is for staff. To be added, give the operator your user ID: { $id }.
refusal-frozen = Support has frozen your account, so you cannot stake, tip or withdraw for now.
