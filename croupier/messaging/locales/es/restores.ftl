refund-restored = ↩️ El bot se restauró desde una copia de seguridad, así que el objetivo quizá ya no sea secreto. Se devolvieron todas las apuestas.

alert-unknown_transactions =
    🚨 { $chain } muestra transacciones de tus billeteras que la base de datos no conoce: { $count }. O se restauró desde una copia de seguridad, o alguien más tiene las claves.
    No se firma nada nuevo en { $chain } hasta resolverlas:
    <code>croupier unknown list</code>
alert-shared_keys =
    🚨 Tus claves se usaron en { $chain } sin esta base de datos, así que los depósitos están en pausa: no se entrega ninguna dirección ni se acredita nada.
    Dos bases de datos nunca deben compartir una frase mnemónica. Detén la otra, o dale a esta una frase nueva e iníciala vacía. Si solo fue una restauración o una transferencia tuya, reanuda los depósitos.
refusal-balances_being_checked = El equipo está cotejando los saldos de { $ticker } con la red. Hasta que termine, no se puede apostar, dar propinas ni retirar en { $ticker }.
restore-player = ♻️ Nuestros registros volvieron al { $since }. Las propinas y partidas posteriores quedan anuladas, con sus apuestas y premios. Los depósitos y retiros siguen contando, y pueden tardar en volver a aparecer. Consulta /balance y /history. Antes de tu próximo depósito, vuelve a pedir tu dirección con /deposit.
restore-group = ♻️ Mis registros volvieron al { $since }. Las propinas y partidas posteriores de este grupo quedan anuladas, con sus apuestas y premios. Consulta /balance.
alert-restored = ♻️ La base de datos se restauró desde una copia de seguridad. Partidas de Target anuladas: { $count }. Se retiraron las direcciones de depósito sin usar, y se revisa cada red en busca de pagos posteriores.

refusal-withdrawal_being_checked = El equipo está comprobando si ese retiro ya se envió, así que ahora no se puede cancelar.
