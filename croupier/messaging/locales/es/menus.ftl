menus-play = 🎰 ¿A qué jugamos? /rules explica cada juego.
menus-games = <b>Partidas en este grupo</b>
menus-game = • { $name } <code>{ $id }</code>: { $stage } · { $players } 👤 · pozo { $pot }
menus-no_games = Aquí no hay partidas abiertas. Empieza una con /play.

stage-open = abierta
stage-closed = esperando la baliza
stage-playing = en curso

menu-play = Empezar una partida con botones
menu-games = Ver las partidas abiertas aquí

button-offer = { $stake } · { $table }
button-other_asset = En { $ticker }…
