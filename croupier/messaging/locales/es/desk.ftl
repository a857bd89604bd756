menu-desk = Entrar al panel de soporte

desk-link =
    Tu enlace al panel de soporte sirve una sola vez y vence en { $life }. No lo compartas.
    { $url }
desk-frozen = Soporte congeló tu cuenta. Tu dinero sigue siendo tuyo y tus partidas en curso terminarán, pero por ahora no puedes apostar, dar propinas ni retirar.
desk-unfrozen = Tu cuenta ya no está congelada.
desk-credited = Soporte corrigió tu saldo: <b>+{ $amount }</b> (<code>{ $reference }</code>).
desk-debited = Soporte corrigió tu saldo: <b>−{ $amount }</b> (<code>{ $reference }</code>).

history-correction = corrección <code>{ $ref }</code> de soporte

refusal-not_staff = El panel es solo para el personal. Si vas a formar parte de él, dale al operador tu ID de usuario: { $id }.
refusal-frozen = Soporte congeló tu cuenta, así que por ahora no puedes apostar, dar propinas ni retirar.
