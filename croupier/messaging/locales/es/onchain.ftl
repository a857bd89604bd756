onchain-title = ⛓ <b>{ $game } en { $chain }</b> · <code>{ $id }</code>
onchain-survivor_terms =
    Entrada <b>{ $stake }</b> más gas · pozo <b>{ $pot }</b> · sin comisión
    Cae uno cada 10 s. El último en pie se lleva al menos el 90%; quienes ejecutan las eliminaciones se reparten el 10%.
onchain-ruglette_terms =
    Entrada <b>{ $stake }</b> más gas · sin comisión
    { $losers } de { $seats } { NUMBER($losers) ->
        [one] perderá
       *[other] perderán
    } su entrada, y el resto se la reparte: <b>{ $prize }</b> cada uno si se llena.
onchain-footer =
    Un contrato sin dueño y sin auditar guarda las apuestas, y decide drand. Nadie puede salir ni cancelar.
    <code>{ $address }</code>
onchain-name = { $game } en cadena
onchain-choose = ⛓ Elige la entrada y la mesa: 1/3 significa que pierde 1 de 3. El gas se paga aparte, y lo confirmarás después.
onchain-rules =
    ⛓ <b>En cadena</b> – <code>/survivor onchain</code> o <code>/ruglette 0.01 5 2 onchain</code>
    Un contrato sin dueño y sin auditar guarda las apuestas, y se puede jugar desde cualquier billetera. Tú pagas el gas, nadie puede salir ni cancelar, y nada empieza antes de tiempo.
onchain-opening = ⏳ Esperando a que la ronda se abra en cadena.
onchain-not_opened = ↩️ La ronda <code>{ $id }</code> no se abrió en cadena. Nadie tiene nada apostado en ella.
onchain-already_live = El contrato juega una ronda a la vez, y <code>{ $id }</code> está en curso. Su tarjeta está en este grupo; puedes verla con /games.
onchain-survivor_deadline = Cierre de la inscripción: { $when }, aunque se llene antes.
onchain-ruglette_deadline = Cierre de la inscripción: { $when }, aunque se llene antes, con perdedores en proporción. Con menos de { $fewest } jugadores se devuelven las entradas.
onchain-stale = ⚠️ { $chain } va con retraso o no responde, así que la inscripción está en pausa.
onchain-too_few = No hubo suficientes jugadores. La ronda se está cancelando y se devolverán todas las entradas.
onchain-drawing =
    <b>Jugadores:</b> { $roster }
    ⏳ Decide la ronda { $round } de la baliza ({ $when }).
onchain-paying = <code>{ $id }</code> · El contrato paga a la dirección de cada jugador. Tu saldo aquí se actualizará cuando { $chain } lo confirme.
onchain-quote_join =
    ¿Unirte a { $game } en { $chain }?
    Entrada <b>{ $stake }</b> y gas <b>{ $gas }</b>, ambos de tu saldo.
    Se apartan hasta <b>{ $keeper }</b> más para el bot que lleva la ronda hasta el final. Solo pagas tu parte del gas que use.
    No podrás salir. Si tu inscripción llega tarde, recuperas la entrada.
onchain-quote_trigger =
    ¿Ejecutar { $count } { NUMBER($count) ->
        [one] eliminación pendiente
       *[other] eliminaciones pendientes
    }?
    Gas <b>{ $gas }</b> de tu saldo, por una recompensa de <b>{ $reward }</b> al terminar la ronda.
    Si alguien se adelanta, el gas puede gastarse en vano.
onchain-joining = Tu inscripción está en camino. Aparecerás en la tarjeta cuando entre en un bloque.
onchain-triggering = Tu jugada está en camino.
onchain-wallet_sent = El enlace de pago llegará aquí o a nuestro chat privado.
onchain-wallet =
    Para jugar desde tu propia billetera, llama a <code>{ $call }</code> con exactamente <b>{ $stake }</b> en { $chain }:
    <code>{ $address }</code>

    Escanea el código o abre esto en tu billetera:
    <code>{ $link }</code>

    Una transferencia simple se rechaza. Los premios van a la billetera que se inscribe, así que no pagues desde un exchange.
onchain-cancelled = ↩️ La ronda se canceló. Se devolvieron todas las entradas.
onchain-abandoned = Nadie hace avanzar la ronda <code>{ $id }</code> y nadie se unió a través de mí, así que dejo de seguirla. Su contrato aún guarda las apuestas.
onchain-keeper_paid = Tu parte del gas para terminar <code>{ $id }</code> fue { $cost }. El resto de lo apartado, { $rest }, volvió a tu saldo.
onchain-round_prize = ✅ Llegó tu premio de <b>{ $amount }</b> de <code>{ $id }</code>. Saldo disponible: { $balance }.
onchain-round_refund = ✅ Llegó tu devolución de <b>{ $amount }</b> de <code>{ $id }</code>. Saldo disponible: { $balance }.
onchain-round_reward = ✅ Llegó tu recompensa de <b>{ $amount }</b> de <code>{ $id }</code>. Saldo disponible: { $balance }.
onchain-seat_deposit = ✅ Se envió <b>{ $amount }</b> a tu dirección para rondas en cadena. Saldo disponible: { $balance }.
onchain-late_join = ⚠️ Apareció una inscripción cuando la primera baliza de esta ronda ya era pública, así que alguien pudo unirse conociendo resultados.

onchain_proof-title = 🔎 <b>{ $game } en cadena</b>, ronda <code>{ $id }</code>: los sorteos y los pagos se derivan de estos eventos y de drand quicknet.
onchain_proof-test_title = 🔎 <b>{ $game } en cadena</b>, ronda <code>{ $id }</code>: PRUEBA DE ENSAYO. Es coherente, pero su baliza no es drand quicknet, así que quien la manejaba podía conocer los sorteos.
onchain_proof-where =
    Contrato <code>{ $address }</code> en la red { $chain_id }.
    Solo la cadena puede demostrar que estos son sus eventos. El último está en <code>{ $txid }</code>.
onchain_proof-seat = • { $name }
onchain_proof-draws = Sorteos, cada uno a partir de una baliza, el contrato, la ronda y el número de sorteo:
onchain_proof-out = • { $name } cae por la ronda { $round } de la baliza

history-fee = comisión por <code>{ $ref }</code>
history-fee_returned = devolución de la comisión por <code>{ $ref }</code>
history-entry_returned = devolución de la apuesta en <code>{ $ref }</code>
history-keeper_held = comisión máxima por terminar <code>{ $ref }</code>
history-keeper_returned = comisión no usada por terminar <code>{ $ref }</code>
history-round_prize = premio de <code>{ $ref }</code>
history-round_refund = devolución de <code>{ $ref }</code>
history-round_reward = recompensa por eliminaciones en <code>{ $ref }</code>
history-seat_deposit = envío a tu dirección para rondas en cadena

button-own_wallet = Usar mi billetera
button-copy_link = Copiar el enlace

refusal-onchain_off = Este bot no ofrece rondas en cadena. Quita «onchain» para jugar en la mesa.
refusal-onchain_unreachable = No puedo conectar con la red ahora. No se movió dinero. Inténtalo de nuevo en un rato.
refusal-onchain_asset = Las rondas en cadena solo se juegan con { $ticker }.
refusal-onchain_everything = Indica la entrada con una cifra, porque el gas se paga aparte.
refusal-onchain_fee = En cadena, la entrada de Survivor es siempre de { $fee }.
refusal-contract_unchecked = El contrato no existe o no es el esperado, así que no enviaré a nadie allí. Avisa al operador.
refusal-chain_stale = El último bloque de { $chain } es demasiado antiguo para una ronda justa, así que la inscripción está en pausa. No se movió dinero.
refusal-join_on_its_way = Tu inscripción ya está en camino.
refusal-trigger_overtaken = Otra persona ya está ejecutando esa eliminación. No se movió dinero.
refusal-beacon_late = La baliza de esa eliminación aún no se ha publicado. Inténtalo de nuevo en un momento.
