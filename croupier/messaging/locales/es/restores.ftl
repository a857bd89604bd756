refund-restored = ↩️ El bot se restauró desde una copia de seguridad, así que el objetivo quizá ya no sea secreto. Se devolvieron todas las apuestas.

alert-unknown_transactions =
    🚨 { $chain } muestra transacciones de tus billeteras que la base de datos no conoce: { $count }. O se restauró desde una copia de seguridad, o alguien más tiene las claves.
    No se firma nada nuevo en { $chain } hasta resolverlas:
    <code>croupier unknown list</code>
alert-restored = ♻️ La base de datos se restauró desde una copia de seguridad. Partidas de Target anuladas: { $count }. Se retiraron las direcciones de depósito sin usar, y se revisa cada red en busca de pagos posteriores.

refusal-withdrawal_being_checked = El equipo está comprobando si ese retiro ya se envió, así que ahora no se puede cancelar.
